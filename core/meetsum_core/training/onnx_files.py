"""Writes networks as ONNX files."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn


def write_onnx(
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


def write_quantized(module: nn.Module, inputs: dict[str, Tensor], outputs: Sequence[str], path: Path) -> None:
    with TemporaryDirectory() as scratch:
        exact = Path(scratch, path.name)
        write_onnx(module, inputs, outputs, 0, exact)
        # Processors without VNNI overflow on weights of a full eight bits.
        quantize_dynamic(exact, path, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
