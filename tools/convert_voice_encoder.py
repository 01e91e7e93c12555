"""Writes models/voices.onnx from the speaker encoder in Resemblyzer's wheel (Resemble AI, Apache-2.0).

pip install torch onnx onnxruntime && pip download --no-deps Resemblyzer==0.1.4
python tools/convert_voice_encoder.py Resemblyzer-0.1.4-py3-none-any.whl core/meetsum_core/models/voices.onnx
"""

import sys
from io import BytesIO
from zipfile import ZipFile

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic


class VoiceNetwork(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = torch.nn.LSTM(40, 256, 3, batch_first=True)
        self.linear = torch.nn.Linear(256, 256)

    def forward(self, mels):
        return torch.relu(self.linear(self.lstm(mels)[0][:, -1]))


def convert(wheel, output):
    checkpoint = torch.load(BytesIO(ZipFile(wheel).read("resemblyzer/pretrained.pt")), map_location="cpu")
    network = VoiceNetwork()
    network.load_state_dict({name: checkpoint["model_state"][name] for name in network.state_dict()})
    exported = BytesIO()
    axes = {"mels": {0: "windows", 1: "frames"}}
    torch.onnx.export(
        network, (torch.zeros(1, 160, 40),), exported, input_names=["mels"], dynamic_axes=axes, dynamo=False
    )
    model = onnx.load_from_string(exported.getvalue())
    # The first layer reads power spectra, whose range is too wide for eight bits.
    first = next(node.name for node in model.graph.node if node.op_type == "LSTM")
    quantize_dynamic(
        model,
        output,
        op_types_to_quantize=["LSTM"],
        nodes_to_exclude=[first],
        per_channel=True,
        reduce_range=True,
    )


if __name__ == "__main__":
    convert(*sys.argv[1:])
