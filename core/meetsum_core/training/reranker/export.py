"""Fits the reranker, and writes it as the file that `meetsum_core.retrieval.reranker` runs."""

from collections.abc import Iterable
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from meetsum_core.common.jobs import Progress
from meetsum_core.training.onnx_files import write_quantized
from meetsum_core.training.reranker.example import Questioned
from meetsum_core.training.reranker.fitting import PRETRAINED, RerankerNetwork, SpelledMeeting, fit

_RATE = 7e-5


class _OnePassage(nn.Module):
    def __init__(self, network: RerankerNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, tokens: Tensor, sides: Tensor) -> tuple[Tensor, Tensor]:
        """With no padding there is no mask, which lets the runtime fuse each layer's steps."""
        bert = self.network.bert
        states = bert.encoder(bert.embeddings(tokens[None], sides[None])).last_hidden_state
        return self.network.passage(bert.pooler(states))[0], self.network.token(states)[0, :, 0]


def fit_reranker(meetings: Iterable[Questioned], path: Path, progress: Progress) -> None:
    torch.manual_seed(0)
    network = RerankerNetwork().to("cuda" if torch.cuda.is_available() else "cpu")
    tokenizer = Tokenizer.from_pretrained(PRETRAINED)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    for step, steps, _ in fit(
        network, [SpelledMeeting(meeting, tokenizer) for meeting in meetings], _RATE, seed=1
    ):
        progress("Fitting the reranker", step, steps)
    export(network, path)


def export(network: RerankerNetwork, path: Path) -> None:
    inputs = {"tokens": torch.arange(9), "sides": torch.ones(9, dtype=torch.long)}
    write_quantized(_OnePassage(network.cpu()), inputs, ("passage", "pushes"), path)
