"""A network of one hidden layer, predicted with numpy alone."""

from typing import Any

from numpy.typing import NDArray

from meetsum_core.common.arrays import Floats
from meetsum_core.models import Arrays

_WIDEST = 4  # standard deviations: a meeting unlike any in training is not extrapolated to


class Network:
    def __init__(self, arrays: Arrays) -> None:
        self._weights = {name.removeprefix("network_"): values for name, values in arrays.items()}

    def predict(self, matrix: Floats) -> Floats:
        weights = self._weights
        inputs = standardized(matrix, weights["mean"], weights["spread"])
        hidden = (inputs @ weights["hidden"] + weights["hidden_bias"]).clip(0)
        output: Floats = hidden @ weights["output"] + weights["output_bias"]
        return output


def standardized(matrix: NDArray[Any], mean: NDArray[Any], spread: NDArray[Any]) -> Floats:
    inputs: Floats = ((matrix - mean) / spread).clip(-_WIDEST, _WIDEST)
    return inputs
