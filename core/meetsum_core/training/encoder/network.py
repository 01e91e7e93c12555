"""A pretrained encoder over windows of talk, under a convolutional stage over the whole meeting."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from meetsum_core.encoder.encoding import LineOutput, Link, WordOutput

STRUCTURE_FEATURES = 32
_WIDTH = 192
_DILATIONS = (1, 1, 2, 4, 8, 16, 32, 1)
_COHESION_REACHES = (3, 10, 30)  # lines
_LINK_SIZE = 32
_DROPOUT = 0.15


class WindowReader(nn.Module):
    def __init__(self, pretrained: str, opening: int, closing: int) -> None:
        """`opening` and `closing` are the tokens that the pretrained model expects around a text."""
        super().__init__()
        self.model = AutoModel.from_pretrained(pretrained, add_pooling_layer=False, dtype=torch.float32)
        self.model.get_input_embeddings().requires_grad_(False)  # or unseen fields' words are left behind
        self.width: int = self.model.config.hidden_size
        self.words = nn.Linear(self.width, len(WordOutput))
        self.opening, self.closing = opening, closing

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """One window. With no padding there is no mask, which lets the runtime fuse each layer's steps."""
        ids = torch.cat([torch.tensor([self.opening]), ids, torch.tensor([self.closing])])
        states = self.model.encoder(self.model.embeddings(ids[None])).last_hidden_state[0, 1:-1]
        return states, self.words(states)

    def states(self, windows: Tensor) -> Tensor:
        """Of each token of many windows, which are padded with -1."""
        ids = functional.pad(functional.pad(windows, (1, 0), value=self.opening), (0, 1), value=-1)
        attended = (ids < 0).long().cumsum(1) <= 1
        return self.model(ids.where(ids >= 0, self.closing), attended.long()).last_hidden_state[:, 1:-1]


class _Block(nn.Module):
    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.norm, self.dilation = nn.LayerNorm(_WIDTH), dilation
        self.mix = nn.Sequential(
            nn.Linear(3 * _WIDTH, _WIDTH), nn.GELU(), nn.Dropout(_DROPOUT), nn.Linear(_WIDTH, _WIDTH)
        )

    def forward(self, lines: Tensor, is_line: Tensor) -> Tensor:
        own = self.norm(lines) * is_line
        around = [_shifted(own, self.dilation), own, _shifted(own, -self.dilation)]
        return lines + self.mix(torch.cat(around, 2))


class MeetingReader(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(width, _WIDTH))
        self.subject = nn.Linear(width, 64, bias=False)
        self.whole = nn.Linear(_WIDTH, 4)  # too narrow to tell one meeting from another, but for its manner
        self.extras = nn.Linear(STRUCTURE_FEATURES + len(_COHESION_REACHES) + 4, _WIDTH)
        self.blocks = nn.ModuleList(map(_Block, _DILATIONS))
        self.norm = nn.LayerNorm(_WIDTH)
        self.outputs = nn.Linear(_WIDTH, len(LineOutput))
        self.links = nn.Linear(_WIDTH, 2 * len(Link) * _LINK_SIZE)
        nn.init.constant_(self.outputs.bias, -3)

    def forward(self, vectors: Tensor, structure: Tensor, is_line: Tensor) -> tuple[Tensor, Tensor]:
        """For meetings by lines: log odds, and link vectors. A line in another language has no vector."""
        is_line, count = is_line[..., None], is_line.sum(1)[:, None, None]
        lines, subject = self.narrow(vectors), self.subject(vectors).float()
        totals = ((subject - (subject * is_line).sum(1, keepdim=True) / count) * is_line).cumsum(1)
        so_far, extras = _shifted(totals, 1), [structure]
        for reach in _COHESION_REACHES:
            before, after = so_far - _shifted(so_far, reach), _shifted(so_far, -reach) - so_far
            extras.append(2 * functional.cosine_similarity(before, after, 2, eps=0.01)[..., None])
        extras.append(self.whole((lines * is_line).sum(1, keepdim=True) / count) * is_line)
        lines = lines + self.extras(torch.cat(extras, 2))
        for block in self.blocks:
            lines = block(lines, is_line)
        lines = self.norm(lines)
        return self.outputs(lines), self.links(lines).unflatten(2, (len(Link), 2, _LINK_SIZE)) / 2


def _shifted(lines: Tensor, places: int) -> Tensor:
    """Each line gets the one so many places before it, or zeros."""
    if places > 0:
        return functional.pad(lines, (0, 0, places, 0))[:, :-places]
    return functional.pad(lines, (0, 0, 0, -places))[:, -places:]
