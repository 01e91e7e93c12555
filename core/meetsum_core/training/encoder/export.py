"""Writes a fitted encoder as the files that `meetsum_core.encoder` runs."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from meetsum_core.models import Arrays
from meetsum_core.store.cache import digest
from meetsum_core.training.encoder.fitting import Learner
from meetsum_core.training.encoder.network import STRUCTURE_FEATURES, WindowReader


class _OneWindow(nn.Module):
    def __init__(self, reader: WindowReader) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """With no padding there is no mask, which lets the runtime fuse each layer's steps."""
        opening, closing = (torch.tensor([token]) for token in (self.reader.opening, self.reader.closing))
        states = self.reader.model.embeddings(torch.cat([opening, ids, closing])[None])
        states = self.reader.model.encoder(states).last_hidden_state[0, 1:-1]
        return states, self.reader.words(states)


def export(learner: Learner, folder: Path) -> Arrays:
    """Writes encoder.onnx and second_stage.onnx, and returns the rest of the part."""
    learner.cpu().eval()
    encoder, second_stage = folder / "encoder.onnx", folder / "second_stage.onnx"
    with TemporaryDirectory() as scratch:
        exact = Path(scratch, "encoder.onnx")
        _write(_OneWindow(learner.windows), {"ids": torch.arange(9)}, ("states", "words"), 0, exact)
        # Processors without VNNI overflow on weights of a full eight bits.
        quantize_dynamic(exact, encoder, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
    inputs = {
        "vectors": torch.ones(1, 99, learner.windows.width),
        "structure": torch.ones(1, 99, STRUCTURE_FEATURES),
        "is_line": torch.ones(1, 99),
    }
    _write(learner.meeting, inputs, ("lines", "links"), 1, second_stage)
    return {
        "tokenizer": np.frombuffer(learner.tokenizer.to_str().encode(), np.uint8),
        "digest": np.array(digest(encoder.read_bytes(), second_stage.read_bytes())),
    }


def _write(
    module: nn.Module, inputs: dict[str, Tensor], outputs: Sequence[str], axis: int, path: Path
) -> None:
    with warnings.catch_warnings(action="ignore"):  # of tracing, which the tests check
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: {axis: "length"} for name in (*inputs, *outputs)},
            opset_version=20,
            dynamo=False,
        )
