"""Writes a fitted encoder as the files that `meetsum_core.encoder` runs."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from meetsum_core.models import Arrays
from meetsum_core.store.cache import digest
from meetsum_core.training.encoder.fitting import Learner
from meetsum_core.training.encoder.network import STRUCTURE_FEATURES, WindowReader
from meetsum_core.training.onnx_files import write_onnx, write_quantized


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
    write_quantized(_OneWindow(learner.windows), {"ids": torch.arange(9)}, ("states", "words"), encoder)
    inputs = {
        "vectors": torch.ones(1, 99, learner.windows.width),
        "structure": torch.ones(1, 99, STRUCTURE_FEATURES),
        "is_line": torch.ones(1, 99),
    }
    write_onnx(learner.meeting, inputs, ("lines", "links"), 1, second_stage)
    return {
        "tokenizer": np.frombuffer(learner.tokenizer.to_str().encode(), np.uint8),
        "digest": np.array(digest(encoder.read_bytes(), second_stage.read_bytes())),
    }
