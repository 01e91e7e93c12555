"""What the encoder and the reranker share in training. Needs the `train` extra."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.optim.lr_scheduler import LRScheduler
from transformers import AutoTokenizer

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def half_precision() -> torch.autocast:
    return torch.autocast("cuda", torch.bfloat16, enabled=DEVICE == "cuda")


def load_tokenizer(pretrained: str) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(pretrained).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def descend(network: nn.Module, loss: Tensor, schedule: LRScheduler) -> None:
    """One step of the schedule's optimizer."""
    loss.backward()
    nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    schedule.optimizer.step()
    schedule.optimizer.zero_grad()
    schedule.step()


def write_onnx(
    module: nn.Module, inputs: dict[str, Tensor], outputs: Sequence[str], axis: int, path: Path
) -> None:
    with warnings.catch_warnings(action="ignore"):  # of tracing, which the tests check
        torch.onnx.export(
            module.cpu().eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: {axis: "length"} for name in (*inputs, *outputs)},
            opset_version=20,
            dynamo=False,
        )


def write_quantized(module: nn.Module, inputs: dict[str, Tensor], outputs: Sequence[str], path: Path) -> None:
    with TemporaryDirectory() as scratch:
        exact = Path(scratch, path.name)
        write_onnx(module, inputs, outputs, 0, exact)
        # Processors without VNNI overflow on weights of a full eight bits.
        quantize_dynamic(exact, path, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
