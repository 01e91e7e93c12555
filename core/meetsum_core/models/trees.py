"""Boosted trees, predicted with numpy alone."""

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.models import Arrays

_ROWS_AT_ONCE = 256  # keeps the working arrays in the processor's cache


class Trees:
    """Complete binary trees of one depth, stored level by level: node n has children 2n and 2n + 1."""

    def __init__(self, arrays: Arrays) -> None:
        count, self._leaves = arrays["trees_leaf"].shape
        self._feature = arrays["trees_feature"].astype(np.intp).ravel()
        self._threshold = arrays["trees_threshold"].ravel()
        self._leaf = arrays["trees_leaf"].ravel()
        self._base = float(arrays["trees_base"])
        self._roots = np.arange(count)[:, None] * self._leaves

    def predict(self, matrix: Floats) -> Floats:
        """The sum of the trees for each row: its log odds."""
        sums = np.full(len(matrix), self._base)
        for first in range(0, len(matrix), _ROWS_AT_ONCE):
            rows = np.ascontiguousarray(matrix[first : first + _ROWS_AT_ONCE], dtype=np.float32)
            row_starts = np.arange(len(rows)) * rows.shape[1]
            node = np.ones((len(self._roots), 1), dtype=np.intp)
            for _ in range(self._leaves.bit_length() - 1):
                at = node + self._roots
                node = 2 * node + (rows.take(self._feature.take(at) + row_starts) > self._threshold.take(at))
            leaves = self._leaf.take(node + (self._roots - self._leaves))
            sums[first : first + len(rows)] += leaves.sum(axis=0)
        return sums
