"""Fine-tunes a pretrained encoder and its second stage together."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.data import DataLoader
from transformers import get_linear_schedule_with_warmup

from meetsum_core.common.jobs import Progress
from meetsum_core.encoder.encoding import IN_ITEM, KEY_OF_ITEM, LineOutput, Link, WordOutput, link_log_odds
from meetsum_core.encoder.inputs import WINDOW
from meetsum_core.models import Arrays
from meetsum_core.results import OUTCOMES
from meetsum_core.store.cache import digest
from meetsum_core.training import networks
from meetsum_core.training.encoder.batches import Batch, Step, plan
from meetsum_core.training.encoder.examples import Example
from meetsum_core.training.encoder.network import STRUCTURE_FEATURES, MeetingReader, WindowReader

# Rare outputs count for more, or the common ones would take the whole network.
_LINE_WEIGHTS = {
    **{outputs[kind]: 2.0 for kind in OUTCOMES for outputs in (IN_ITEM, KEY_OF_ITEM)},
    **{LineOutput.OPENS_TOPIC: 3.0, LineOutput.BUSINESS: 0.2, LineOutput.WORTH: 2.0},
    **{LineOutput.TAKES_BACK: 2.0, LineOutput.SPEAKER_OWNS: 2.5, LineOutput.NOBODY_OWNS: 1.5},
    **{LineOutput.CORPUS_DECISION: 0.3, LineOutput.CORPUS_ACTION: 0.3, LineOutput.CORPUS_PROBLEM: 0.3},
}
_WORD_WEIGHTS = {WordOutput.IN_TITLE: 2.0, WordOutput.OWNER: 25.0, WordOutput.DUE: 15.0}
_LINK_WEIGHT, _SEARCH_WEIGHT, _SEARCH_SHARPNESS = 0.03, 0.03, 20
_FOREIGN = 0.06  # the share of stretches read without vectors, as other languages are
_WORKERS = min((os.cpu_count() or 1) - 1, 12)


@dataclass(frozen=True)
class Recipe:
    pretrained: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: float = 5
    rate: float = 1e-4  # of the pretrained layers
    new_rate: float = 1e-3
    window: int = WINDOW
    step_words: int = 6000


_TEACHER = Recipe(epochs=3, rate=6e-5, new_rate=7e-4, window=500, step_words=18_000)
_TAUGHT = Recipe(epochs=13, rate=3e-4, new_rate=1.2e-3, step_words=14_000)


def fit_encoder(examples: Sequence[Example], teacher: str | None, folder: Path, progress: Progress) -> Arrays:
    """A large `teacher` is fitted first, and the encoder on its judgement of every meeting as well."""
    learner = Learner(replace(_TEACHER, pretrained=teacher) if teacher else Recipe())
    learner.fit([example for example in examples if not np.isnan(example.lines).all()], progress)
    if teacher:
        learner.teach([example for example in examples if example.is_real])
        learner = Learner(_TAUGHT)
        learner.fit(examples, progress)
    return learner.export(folder)


class Learner(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.recipe, self.tokenizer = recipe, networks.load_tokenizer(recipe.pretrained)
        self.windows = WindowReader(recipe.pretrained, *self.tokenizer.encode("").ids)
        self.meeting = MeetingReader(self.windows.width)
        self.register_buffer("line_weights", torch.tensor([_LINE_WEIGHTS.get(o, 1.0) for o in LineOutput]))
        self.register_buffer("word_weights", torch.tensor([_WORD_WEIGHTS.get(o, 1.0) for o in WordOutput]))
        self.to(networks.DEVICE)

    def fit(self, examples: Sequence[Example], progress: Progress) -> None:
        recipe = self.recipe
        steps = plan(examples, recipe.epochs, recipe.step_words)
        groups = [
            {"params": self.windows.model.parameters(), "lr": recipe.rate},
            {"params": [*self.windows.words.parameters(), *self.meeting.parameters()], "lr": recipe.new_rate},
        ]
        optimizer = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
        schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 15, len(steps))
        self.train()
        for done, batch in enumerate(self._batches(steps)):
            progress("Fine-tuning", done, len(steps))
            networks.descend(self, self._loss(batch), schedule)
        self.eval()

    def teach(self, examples: Sequence[Example]) -> None:
        batches = self._batches([Step([(example, range(len(example.lines)))]) for example in examples])
        with torch.no_grad():
            for example, (lines, words, _, _) in zip(examples, map(self, batches), strict=True):
                example.add_teaching(lines[0].sigmoid().cpu().numpy(), words.sigmoid().cpu().numpy())

    def export(self, folder: Path) -> Arrays:
        """Writes the two files that `meetsum_core.encoder` runs, and returns the rest of the part."""
        encoder, second_stage = folder / "encoder.onnx", folder / "second_stage.onnx"
        networks.write_quantized(self.windows, {"ids": torch.arange(9)}, ("states", "words"), encoder)
        inputs = {
            "vectors": torch.ones(1, 99, self.windows.width),
            "structure": torch.ones(1, 99, STRUCTURE_FEATURES),
            "is_line": torch.ones(1, 99),
        }
        networks.write_onnx(self.meeting, inputs, ("lines", "links"), 1, second_stage)
        return {
            "tokenizer": np.frombuffer(self.tokenizer.to_str().encode(), np.uint8),
            "digest": np.array(digest(encoder.read_bytes(), second_stage.read_bytes())),
        }

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The log odds of lines and of words, the link vectors, and the lines' unit vectors."""
        with networks.half_precision():
            states = self.windows.states(batch.windows)[batch.windows >= 0].float()
            zeros = states.new_zeros(batch.is_line.numel(), self.windows.width)
            counts = zeros[:, 0].index_add(0, batch.line, torch.ones_like(states[:, 0])).clamp(min=1)
            means = zeros.index_add(0, batch.line, states) / counts[:, None]
            vectors = means.unflatten(0, batch.is_line.shape)
            is_read = torch.rand_like(vectors[:, :1, :1]) >= _FOREIGN * self.training
            lines, links = self.meeting(vectors * is_read, batch.structure, batch.is_line)
            words = self.windows.words(states[batch.piece_starts])
        return lines.float(), words.float(), links.float(), functional.normalize(vectors, dim=2)

    def _loss(self, batch: Batch) -> Tensor:
        line_odds, word_odds, links, vectors = self(batch)
        lines = (_cross_entropy(line_odds, batch.line_targets) * self.line_weights).sum()
        words = (_cross_entropy(word_odds, batch.word_targets) * self.word_weights).sum()
        links, linked = links.flatten(0, 1)[batch.linked], vectors.flatten(0, 1)[batch.linked]
        likeness, distance = linked @ linked.T, (batch.linked[:, None] - batch.linked).abs().log1p()
        odds = torch.stack([link_log_odds(links[:, n, 0], links[:, n, 1], likeness, distance) for n in Link])
        pairs = _cross_entropy(odds, batch.link_targets).sum((1, 2))
        linking = (pairs[Link.SAME_ITEM] + 20 * pairs[Link.TAKEN_BACK_BY]) / (len(batch.linked) + 20)
        loss = lines / batch.is_line.sum() + words / max(len(word_odds), 1) + _LINK_WEIGHT * linking
        if len(batch.queries):
            loss = loss + _SEARCH_WEIGHT * self._search_loss(batch, vectors)
        return loss

    def _search_loss(self, batch: Batch, vectors: Tensor) -> Tensor:
        """A query's vector should lie nearer to its lines than to the meeting's others."""
        with networks.half_precision():
            states = self.windows.states(batch.queries).float()
        asked = functional.normalize((states * (batch.queries >= 0)[..., None]).sum(1), dim=1)
        cosines = torch.einsum("qd,sld->qsl", asked, vectors)
        odds = (_SEARCH_SHARPNESS * cosines).masked_fill(batch.is_line == 0, -1e4).flatten(1).log_softmax(1)
        own = odds.view_as(cosines)[torch.arange(len(asked), device=asked.device), batch.query_stretch]
        return -own.masked_fill(~batch.answers, -1e4).logsumexp(1).mean()

    def _batches(self, steps: Sequence[Step]) -> Iterator[Batch]:
        make = partial(Batch, self.tokenizer, self.recipe.window)
        for batch in DataLoader(steps, batch_size=None, num_workers=_WORKERS, collate_fn=make):
            yield batch.to(networks.DEVICE)


def _cross_entropy(log_odds: Tensor, targets: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(log_odds, targets.nan_to_num(), reduction="none")
    return losses * ~targets.isnan()
