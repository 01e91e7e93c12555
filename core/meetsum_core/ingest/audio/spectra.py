"""Mel power spectra as librosa makes them, which is what Whisper and the voice encoder were trained on."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.fft import rfft
from scipy.sparse import csr_array

from meetsum_core.common.speech import RATE, Samples

_WINDOW, _HOP = 400, 160
PER_SECOND = RATE // _HOP


def mel_power(samples: Samples, bands: int) -> Samples:
    """A row for each band, and a column for each hundredth of a second."""
    frames = sliding_window_view(np.pad(samples, _WINDOW // 2, "reflect"), _WINDOW)[:-1:_HOP]
    power: Samples = _filters(bands) @ np.abs(rfft(frames * np.hanning(_WINDOW + 1)[:-1].astype("f"))).T ** 2
    return power


@cache
def _filters(bands: int) -> csr_array:
    """Slaney's scale: 15 even steps to 1 kHz, then 27 for each factor of 6.4."""
    mels = np.linspace(0, 15 + 27 * np.log(RATE / 2000) / np.log(6.4), bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * 6.4 ** ((mels - 15) / 27))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    rows = [np.interp(hertz, three, (0, 2 / np.ptp(three), 0)) for three in sliding_window_view(edges, 3)]
    return csr_array(np.array(rows, np.float32))  # sparse, so that no BLAS threads compete with the workers
