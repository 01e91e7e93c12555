"""An invented talk, spoken by two of Piper's synthetic voices."""

import json
import wave
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from meetsum_core.models.sessions import open_session
from meetsum_tui.cli.app import run

RATE = 22_050
TURNS = (
    (
        "john",
        "Good morning. Today we have to decide on the color of the new garden table.",
        "ɡˈʊd mˈɔːɹnɪŋ. tədˈeɪ wiː hæv tə dᵻsˈaɪd ɔnðə kˈʌlɚɹ ʌvðə nˈuː ɡˈɑːɹdən tˈeɪbəl.",
    ),
    (
        "ljspeech",
        "I think that green is the best choice. Nobody wants a yellow table in the garden.",
        "aɪ θˈɪŋk ðæt ɡɹˈiːn ɪz ðə bˈɛst tʃˈɔɪs. nˈoʊbɑːdi wˈɔnts ɐ jˈɛloʊ tˈeɪbəl ɪnðə ɡˈɑːɹdən.",
    ),
    (
        "john",
        "That sounds fine to me. Can you order the paint before the weekend?",
        "ðæt sˈaʊndz fˈaɪn tə mˌiː. kæn juː ˈɔːɹdɚ ðə pˈeɪnt bᵻfˌoːɹ ðə wˈiːkɛnd?",
    ),
    (
        "ljspeech",
        "Yes, I will call the shop tomorrow. Then I will send everyone the price.",
        "jˈɛs, aɪ wɪl kˈɔːl ðə ʃˈɑːp təmˈɑːɹoʊ. ðˈɛn aɪ wɪl sˈɛnd ˈɛvɹɪwˌʌn ðə pɹˈaɪs.",
    ),
)
try:
    import huggingface_hub.constants
except ImportError:
    collect_ignore_glob = ["test_*.py"]


class Turn(NamedTuple):
    voice: str
    text: str
    samples: np.ndarray


def _from_hub(repository, file):
    try:
        return Path(huggingface_hub.hf_hub_download(repository, file))
    except Exception as error:
        pytest.skip(f"{repository} cannot be had from the model hub: {type(error).__name__}")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def tiny():
    return _from_hub("openai/whisper-tiny", "model.safetensors")


@pytest.fixture(scope="session")
def turns():
    spoken, voices = [], {}
    for voice, text, phonemes in TURNS:
        file = f"en/en_US/{voice}/medium/en_US-{voice}-medium.onnx"
        if voice not in voices:
            voices[voice] = open_session(_from_hub("rhasspy/piper-voices", file))
        table = json.loads(_from_hub("rhasspy/piper-voices", f"{file}.json").read_bytes())["phoneme_id_map"]
        ids = [table[sound][0] for sound in "_".join(f"^{phonemes}$")]
        steady = np.array([0, 1, 0], np.float32)  # no randomness
        inputs = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": steady}
        spoken.append(Turn(voice, text, voices[voice].run(None, inputs)[0].ravel()))
    return spoken


@pytest.fixture
def record(tmp_path):
    """Saves samples, or a row of them for each channel, as a WAV file."""

    def record(name, samples):
        channels = np.atleast_2d(samples)
        with wave.open(str(tmp_path / name), "wb") as file:
            file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
            file.writeframes((channels.T * 32_000).astype("<i2").tobytes())
        return tmp_path / name

    return record


@pytest.fixture
def talk(turns):
    """A turn starts every ten seconds."""
    return np.concatenate([np.pad(turn.samples, (0, 10 * RATE - len(turn.samples))) for turn in turns])


@pytest.fixture
def command(capsys):
    def command(*arguments):
        status = run(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return command
