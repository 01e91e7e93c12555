"""The one place that loads an ONNX model."""

from pathlib import Path

import onnxruntime

from meetsum_core.errors import InputError


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """It runs on the caller's thread, and several may call it at once."""
    onnxruntime.disable_telemetry_events()  # on Windows
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it would keep a long meeting's peak for good
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower class
        raise InputError(f"{path} is not a model of this version; `train` writes it anew") from error
