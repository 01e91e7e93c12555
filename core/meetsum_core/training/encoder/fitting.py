"""Fine-tunes a pretrained encoder and its second stage together."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset
from transformers import AutoTokenizer, get_linear_schedule_with_warmup

from meetsum_core.common.jobs import Progress
from meetsum_core.encoder.outputs import IN_ITEM, KEY_OF_ITEM, LineOutput, Link, WordOutput, link_log_odds
from meetsum_core.encoder.windows import WINDOW
from meetsum_core.results import OUTCOMES
from meetsum_core.training.encoder.batches import Batch, StretchMaker, joined, plan
from meetsum_core.training.encoder.example import Example
from meetsum_core.training.encoder.network import MeetingReader, WindowReader

# Rare outputs count for more, or the common ones would take the whole network.
_LINE_WEIGHTS = {
    **{outputs[kind]: 2.0 for kind in OUTCOMES for outputs in (IN_ITEM, KEY_OF_ITEM)},
    **{
        LineOutput.OPENS_TOPIC: 3.0,
        LineOutput.BUSINESS: 0.2,
        LineOutput.TAKES_BACK: 2.0,
        LineOutput.WORTH: 2.0,
    },
    **{LineOutput.SPEAKER_OWNS: 2.5, LineOutput.NOBODY_OWNS: 1.5},
    **{LineOutput.CORPUS_DECISION: 0.3, LineOutput.CORPUS_ACTION: 0.3, LineOutput.CORPUS_PROBLEM: 0.3},
}
_WORD_WEIGHTS = {
    WordOutput.IN_TITLE: 2.0,
    WordOutput.IN_MINUTES: 1.0,
    WordOutput.OWNER: 25,
    WordOutput.DUE: 15,
}
_LINK_WEIGHT, _SEARCH_WEIGHT, _SEARCH_SHARPNESS = 0.03, 0.03, 20
_FOREIGN = 0.06  # the share of stretches read without vectors, as other languages are


@dataclass(frozen=True)
class Recipe:
    pretrained: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: float = 8
    rate: float = 1e-4  # of the pretrained layers
    new_rate: float = 1e-3
    window: int = WINDOW
    step_words: int = 6000
    seed: int = 0
    workers: int = min((os.cpu_count() or 1) - 1, 12)


class Outputs(NamedTuple):
    lines: Tensor
    words: Tensor
    links: Tensor
    vectors: Tensor


class Learner(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        torch.manual_seed(recipe.seed)
        self.recipe, self.device = recipe, torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.tokenizer: Tokenizer = AutoTokenizer.from_pretrained(recipe.pretrained).backend_tokenizer
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.windows = WindowReader(recipe.pretrained, *self.tokenizer.encode("").ids)
        self.meeting = MeetingReader(self.windows.width)
        self.to(self.device)
        self._line_weights = torch.tensor([_LINE_WEIGHTS.get(o, 1.0) for o in LineOutput], device=self.device)
        self._word_weights = torch.tensor([_WORD_WEIGHTS[o] for o in WordOutput], device=self.device)

    def fit(self, examples: Sequence[Example], progress: Progress) -> None:
        recipe = self.recipe
        steps = plan(examples, recipe.epochs, recipe.step_words, recipe.seed)
        groups = [
            {"params": self.windows.model.parameters(), "lr": recipe.rate},
            {"params": [*self.windows.words.parameters(), *self.meeting.parameters()], "lr": recipe.new_rate},
        ]
        optimizer = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
        schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 15, len(steps))
        self.train()
        for done, batch in enumerate(self._batches(examples, steps)):
            progress("Fine-tuning", done, len(steps))
            self._loss(batch).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        self.eval()

    def predict(self, examples: Sequence[Example]) -> Iterator[Outputs]:
        with torch.no_grad():
            yield from map(self, self._batches(examples, None))

    def forward(self, batch: Batch) -> Outputs:
        with torch.autocast("cuda", torch.bfloat16, enabled=self.device.type == "cuda"):
            states = self.windows(batch.windows)[batch.windows >= 0].float()
            vectors = states.new_zeros(batch.is_line.numel(), self.windows.width)
            counts = vectors[:, 0].index_add(0, batch.line, torch.ones_like(states[:, 0])).clamp(min=1)
            vectors = (vectors.index_add(0, batch.line, states) / counts[:, None]).unflatten(
                0, batch.is_line.shape
            )
            is_read = torch.rand_like(vectors[:, :1, :1]) >= _FOREIGN * self.training
            lines, links = self.meeting(vectors * is_read, batch.structure, batch.is_line)
            words = self.windows.words(states[batch.piece_starts])
        return Outputs(lines.float(), words.float(), links.float(), functional.normalize(vectors, dim=2))

    def _loss(self, batch: Batch) -> Tensor:
        outputs: Outputs = self(batch)
        lines = (
            _cross_entropy(outputs.lines, batch.line_targets) * self._line_weights
        ).sum() / batch.is_line.sum()
        words = (_cross_entropy(outputs.words, batch.word_targets) * self._word_weights).sum()
        links, vectors = (tensor.flatten(0, 1)[batch.linked] for tensor in (outputs.links, outputs.vectors))
        likeness, distance = vectors @ vectors.T, (batch.linked[:, None] - batch.linked).abs().log1p()
        odds = torch.stack([link_log_odds(links[:, n, 0], links[:, n, 1], likeness, distance) for n in Link])
        pairs = _cross_entropy(odds, batch.link_targets).sum((1, 2))
        linking = (pairs[Link.SAME_ITEM] + 20 * pairs[Link.TAKEN_BACK_BY]) / (len(batch.linked) + 20)
        loss = lines + words / max(len(outputs.words), 1) + _LINK_WEIGHT * linking
        return (
            loss + _SEARCH_WEIGHT * self._search_loss(batch, outputs.vectors) if len(batch.queries) else loss
        )

    def _search_loss(self, batch: Batch, vectors: Tensor) -> Tensor:
        """A query's vector should lie nearer to its lines than to the meeting's others."""
        with torch.autocast("cuda", torch.bfloat16, enabled=self.device.type == "cuda"):
            states = self.windows(batch.queries).float()
        asked = functional.normalize((states * (batch.queries >= 0)[..., None]).sum(1), dim=1)
        cosines = torch.einsum("qd,sld->qsl", asked, vectors)
        odds = (_SEARCH_SHARPNESS * cosines).masked_fill(batch.is_line == 0, -1e4).flatten(1).log_softmax(1)
        own = odds.view_as(cosines)[torch.arange(len(asked), device=self.device), batch.query_stretch]
        return -own.masked_fill(~batch.answers, -1e4).logsumexp(1).mean()

    def _batches(
        self, examples: Sequence[Example], steps: list[list[tuple[int, range]]] | None
    ) -> Iterable[Batch]:
        made = _Steps(StretchMaker(self.tokenizer, self.recipe.window), examples, steps, self.recipe.seed)
        loader = DataLoader(made, batch_size=None, num_workers=self.recipe.workers)
        return (batch.to(self.device) for batch in loader)


@dataclass
class _Steps(Dataset[Batch]):
    """Without planned steps, each meeting whole and unchanged."""

    maker: StretchMaker
    examples: Sequence[Example]
    steps: list[list[tuple[int, range]]] | None
    seed: int

    def __len__(self) -> int:
        return len(self.examples if self.steps is None else self.steps)

    def __getitem__(self, step: int) -> Batch:
        if self.steps is None:
            return joined([self.maker.whole(self.examples[step])])
        random = np.random.default_rng([self.seed, step])
        return joined([self.maker.drawn(self.examples[n], lines, random) for n, lines in self.steps[step]])


def _cross_entropy(log_odds: Tensor, targets: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(log_odds, targets.nan_to_num(), reduction="none")
    return losses * ~targets.isnan()
