"""usage: python faster_whisper_text.py MODEL THREADS RECORDING OUTPUT"""

import sys
from pathlib import Path

from faster_whisper import WhisperModel

model, threads, recording, output = sys.argv[1:]
segments, _ = WhisperModel(model, compute_type="int8", cpu_threads=int(threads)).transcribe(recording)
Path(output).write_text("".join(segment.text for segment in segments), encoding="utf-8")
