"""The network and its training. Each question is shown with its answer and the passages most like one."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, pad
from transformers import AutoModelForSequenceClassification

from meetsum_core.retrieval.passages import PASSAGE, lead_in, passage_numbers, reranker_input
from meetsum_core.training.reranker.example import Asked, Questioned

PRETRAINED = "cross-encoder/ms-marco-MiniLM-L6-v2"
_QUESTIONS, _PASSAGES, _ANSWERS = 16, 12, 3  # in a step; for a question; of those, that answer it
_FOREIGN = 0.15  # the share of specific questions that are also put to another team's meeting
_MOST_LINES = 64


class RerankerNetwork(torch.nn.Module):
    def __init__(self, pretrained: str = PRETRAINED) -> None:
        super().__init__()
        loaded = AutoModelForSequenceClassification.from_pretrained(pretrained)
        self.bert, self.passage = loaded.bert, loaded.classifier
        self.token = torch.nn.Linear(self.passage.in_features, 1)
        self.bert.embeddings.word_embeddings.requires_grad_(requires_grad=False)

    def forward(self, tokens: Any, sides: Any) -> tuple[Any, Any]:
        """Log odds for each passage, and what each token adds to them: a line takes its tokens' mean."""
        read = self.bert(input_ids=tokens, token_type_ids=sides, attention_mask=tokens > 0)
        return self.passage(read.pooler_output)[:, 0], self.token(read.last_hidden_state)[..., 0]


class SpelledMeeting:
    def __init__(self, meeting: Questioned, tokenizer: Any) -> None:
        speakers, texts, questions = (
            [each.ids for each in tokenizer.encode_batch_fast(part, add_special_tokens=False)]
            for part in (meeting.speakers, meeting.texts, [asked.text for asked in meeting.questions])
        )
        self.team, self.lines = meeting.team, list(zip(speakers, texts, strict=True))
        self.questions = list(zip(meeting.questions, questions, strict=True))
        self.sizes = np.array([len(text.split()) for text in meeting.texts])
        self._said: defaultdict[int, list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            for token in set(text):
                self._said[token].append(index)

    def passages(self, asked: Asked, question: list[int], chance: random.Random) -> list[range]:
        number = passage_numbers(self.sizes, chance.randrange(PASSAGE))
        firsts = [*np.flatnonzero(np.diff(number, prepend=-1)).tolist(), len(number)]
        likeness = np.array([2 * chance.random() for _ in firsts[1:]])
        for token in set(question):
            holding = list(set(number[self._said.get(token, [])].tolist()))
            likeness[holding] += np.log(len(firsts) / (len(holding) + 1))
        answers = sorted(set(number[list(asked.lines)].tolist()))
        answers = chance.sample(answers, min(len(answers), _ANSWERS))
        for step in (-1, 1):
            likeness[np.clip(np.array(answers, dtype=int) + step, 0, len(likeness) - 1)] += (
                4 * chance.random()
            )
        likeness[answers] = np.inf
        best = np.argsort(-likeness)[:_PASSAGES]
        return [range(lead_in(self.sizes, firsts[n]), firsts[n + 1])[:_MOST_LINES] for n in best]


Shown = tuple[SpelledMeeting, Asked, list[int]]


def lessons(meetings: Sequence[SpelledMeeting], chance: random.Random) -> list[list[Shown]]:
    shown: list[Shown] = []
    for meeting in meetings:
        for asked, question in meeting.questions:
            for _ in range(int(asked.times + chance.random())):
                shown.append((meeting, asked, question))
                other = chance.choice(meetings)
                if asked.is_specific and other.team != meeting.team and chance.random() < _FOREIGN:
                    shown.append((other, Asked(asked.text, (), 1), question))
    chance.shuffle(shown)
    return [shown[start : start + _QUESTIONS] for start in range(0, len(shown), _QUESTIONS)]


def batch(lesson: Sequence[Shown], seed: int) -> list[Any]:
    """Tokens, their lines, and each line's grade: 0 padding, 1 other, 2 on the subject, 3 an answer."""
    chance = random.Random(seed)
    inputs = [([101], [0])] * (len(lesson) * _PASSAGES)
    grades = np.zeros((len(lesson), _PASSAGES, _MOST_LINES), dtype=int)
    for row, (meeting, asked, question) in enumerate(lesson):
        grade = np.ones(len(meeting.lines), dtype=int)
        grade[list(asked.span)], grade[list(asked.lines)] = 2, 3
        for column, lines in enumerate(meeting.passages(asked, question, chance)):
            inputs[row * _PASSAGES + column] = reranker_input(question, [meeting.lines[i] for i in lines])
            grades[row, column, : len(lines)] = grade[lines]
    padded = (
        torch.nn.utils.rnn.pad_sequence([torch.tensor(each) for each in part], batch_first=True)
        for part in zip(*inputs, strict=True)
    )
    return [*padded, torch.tensor(grades)]


def loss(network: RerankerNetwork, tokens: Any, places: Any, grades: Any) -> Any:
    with torch.autocast(tokens.device.type, torch.bfloat16, enabled=tokens.is_cuda):
        passages, pushes = network(tokens, (places > 0).long())
    means = torch.zeros(len(tokens), _MOST_LINES + 1, device=tokens.device)
    means = means.scatter_reduce(1, places, pushes.float(), "mean", include_self=False)[:, 1:]
    passages, best = passages.float().view(grades.shape[:2]), grades.amax(2)
    lines = passages[..., None] + means.view(grades.shape)
    targets = 1.0 * (best == 3) + 0.5 * (best == 2)
    alone = (binary_cross_entropy_with_logits(passages, targets, reduction="none") * (best > 0)).mean()
    return 2 * alone + _choice_loss(passages, best) + _choice_loss(lines.flatten(1), grades.flatten(1))


def _choice_loss(odds: Any, grades: Any) -> Any:
    """Of choosing any answer, and each answer, where "nothing" is a choice with log odds 0."""
    chances = pad(odds.masked_fill(grades == 0, -1e4), (0, 1)).log_softmax(1)
    right = torch.cat([grades == 3, (grades < 3).all(1, keepdim=True)], 1)
    each = (chances * right).sum(1) / right.sum(1)
    return -(chances.masked_fill(~right, -1e4).logsumexp(1) + each).mean() / 2


def fit(
    network: RerankerNetwork, meetings: Sequence[SpelledMeeting], rate: float, seed: int = 0
) -> Iterator[tuple[int, int, float]]:
    """Yields each step's number, the number of steps and the loss."""
    steps, device = lessons(meetings, random.Random(seed)), next(network.parameters()).device
    groups = [
        {"params": [*network.bert.parameters(), *network.passage.parameters()]},
        {"params": network.token.parameters()},
    ]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer,
        [rate, 20 * rate],
        len(steps),
        pct_start=0.06,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    network.train()
    for step, lesson in enumerate(steps):
        error = loss(network, *(part.to(device) for part in batch(lesson, seed * len(steps) + step)))
        error.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        yield step, len(steps), error.detach()
