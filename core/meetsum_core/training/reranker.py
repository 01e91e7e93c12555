"""Fine-tunes the reranker. Each question is shown with its answer and the passages most like one."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad
from torch.nn.utils.rnn import pad_sequence
from torch.optim.lr_scheduler import OneCycleLR
from transformers import AutoModelForSequenceClassification

from meetsum_core.common.jobs import Progress
from meetsum_core.retrieval.passages import PASSAGE, lead_in, passage_numbers, reranker_input
from meetsum_core.training.networks import DEVICE, descend, half_precision, load_tokenizer, write_quantized
from meetsum_core.training.questions import Asked, Questioned

_PRETRAINED = "cross-encoder/ms-marco-MiniLM-L6-v2"
_RATES = (7e-5, 20 * 7e-5)  # of the pretrained layers, and of the new one
_QUESTIONS, _PASSAGES, _ANSWERS = 16, 12, 3  # in a step; for a question; of those, that answer it
_FOREIGN = 0.15  # the share of specific questions that are also put to another team's meeting
_MOST_LINES = 64


def fit_reranker(meetings: Iterable[Questioned], path: Path, progress: Progress) -> None:
    """Writes the file that `meetsum_core.retrieval.reranker` runs."""
    torch.manual_seed(0)
    network, tokenizer = _RerankerNetwork().to(DEVICE), load_tokenizer(_PRETRAINED)
    steps = _lessons([_SpelledMeeting(meeting, tokenizer) for meeting in meetings], random.Random(1))
    pretrained = [*network.bert.parameters(), *network.passage.parameters()]
    groups = [{"params": pretrained}, {"params": network.token.parameters()}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = OneCycleLR(
        optimizer, _RATES, len(steps), pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    network.train()
    for done, lesson in enumerate(steps):
        progress("Fitting the reranker", done, len(steps))
        descend(network, network.loss(*_batch(lesson, random.Random(len(steps) + done))), schedule)
    inputs = {"tokens": torch.arange(9), "sides": torch.ones(9, dtype=torch.long)}
    write_quantized(network, inputs, ("passage", "pushes"), path)


class _RerankerNetwork(nn.Module):
    """Gives a passage's log odds, and what each token adds to them: a line takes its tokens' mean."""

    def __init__(self) -> None:
        super().__init__()
        loaded = AutoModelForSequenceClassification.from_pretrained(_PRETRAINED)
        self.bert, self.passage = loaded.bert, loaded.classifier
        self.token = nn.Linear(self.passage.in_features, 1)
        self.bert.embeddings.word_embeddings.requires_grad_(requires_grad=False)

    def forward(self, tokens: Tensor, sides: Tensor) -> tuple[Tensor, Tensor]:
        """One passage. With no padding there is no mask, which lets the runtime fuse each layer's steps."""
        states = self.bert.encoder(self.bert.embeddings(tokens[None], sides[None])).last_hidden_state
        return self.passage(self.bert.pooler(states))[0], self.token(states)[0, :, 0]

    def loss(self, tokens: Tensor, places: Tensor, grades: Tensor) -> Tensor:
        with half_precision():
            read = self.bert(input_ids=tokens, token_type_ids=(places > 0).long(), attention_mask=tokens > 0)
            passages, pushes = self.passage(read.pooler_output), self.token(read.last_hidden_state)[..., 0]
        means = torch.zeros(len(tokens), _MOST_LINES + 1, device=tokens.device)
        means = means.scatter_reduce(1, places, pushes.float(), "mean", include_self=False)[:, 1:]
        passages, best = passages.float().view(grades.shape[:2]), grades.amax(2)
        lines = passages[..., None] + means.view(grades.shape)
        targets = 1.0 * (best == 3) + 0.5 * (best == 2)
        alone = (binary_cross_entropy_with_logits(passages, targets, reduction="none") * (best > 0)).mean()
        return 2 * alone + _choice_loss(passages, best) + _choice_loss(lines.flatten(1), grades.flatten(1))


def _choice_loss(odds: Tensor, grades: Tensor) -> Tensor:
    """Of choosing any answer, and each answer, where "nothing" is a choice with log odds 0."""
    chances = pad(odds.masked_fill(grades == 0, -1e4), (0, 1)).log_softmax(1)
    right = torch.cat([grades == 3, (grades < 3).all(1, keepdim=True)], 1)
    each = (chances * right).sum(1) / right.sum(1)
    return -(chances.masked_fill(~right, -1e4).logsumexp(1) + each).mean() / 2


class _SpelledMeeting:
    def __init__(self, questioned: Questioned, tokenizer: Tokenizer) -> None:
        def spell(texts: list[str]) -> list[list[int]]:
            return [each.ids for each in tokenizer.encode_batch_fast(texts, add_special_tokens=False)]

        said = questioned.meeting.utterances
        questions = [asked for asked in questioned.questions if asked.text]
        speakers, texts = spell([u.speaker or "" for u in said]), spell([u.text for u in said])
        self.team, self.lines = questioned.team, list(zip(speakers, texts, strict=True))
        self.questions = list(zip(questions, spell([asked.text for asked in questions]), strict=True))
        self.sizes = np.array([len(u.text.split()) for u in said])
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
            beside = np.clip(np.array(answers, dtype=int) + step, 0, len(likeness) - 1)
            likeness[beside] += 4 * chance.random()
        likeness[answers] = np.inf
        best = np.argsort(-likeness)[:_PASSAGES]
        return [range(lead_in(self.sizes, firsts[n]), firsts[n + 1])[:_MOST_LINES] for n in best]


Shown = tuple[_SpelledMeeting, Asked, list[int]]


def _lessons(meetings: Sequence[_SpelledMeeting], chance: random.Random) -> list[list[Shown]]:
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


def _batch(lesson: Sequence[Shown], chance: random.Random) -> list[Tensor]:
    """Tokens, their lines, and each line's grade: 0 padding, 1 other, 2 on the subject, 3 an answer."""
    inputs = [([101], [0])] * (len(lesson) * _PASSAGES)
    grades = np.zeros((len(lesson), _PASSAGES, _MOST_LINES), dtype=int)
    for row, (meeting, asked, question) in enumerate(lesson):
        grade = np.ones(len(meeting.lines), dtype=int)
        grade[list(asked.span)], grade[list(asked.lines)] = 2, 3
        for column, lines in enumerate(meeting.passages(asked, question, chance)):
            inputs[row * _PASSAGES + column] = reranker_input(question, [meeting.lines[i] for i in lines])
            grades[row, column, : len(lines)] = grade[lines]
    tokens, places = (list(map(torch.tensor, part)) for part in zip(*inputs, strict=True))
    padded = pad_sequence(tokens, batch_first=True), pad_sequence(places, batch_first=True)
    return [tensor.to(DEVICE) for tensor in (*padded, torch.tensor(grades))]
