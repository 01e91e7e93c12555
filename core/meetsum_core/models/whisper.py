"""Whisper as CTranslate2 runs it: fetched once from the model hub, and converted without PyTorch."""

import json
import logging
import shutil
from concurrent.futures import CancelledError
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from filelock import FileLock
from huggingface_hub import constants, hf_hub_download, snapshot_download
from safetensors import SafetensorError, safe_open
from tqdm import tqdm

from meetsum_core.common.files import cache_folder
from meetsum_core.common.jobs import Progress
from meetsum_core.errors import InputError

SIZES = ("tiny", "base", "small", "medium", "large-v2", "large-v3", "large-v3-turbo")
_LARGER_THAN_SETTINGS = 10 * 2**20
_SETTINGS = ["*config.json", "tokenizer.json", "vocabulary.*"]


def whisper_folder(name: str, progress: Progress) -> Path:
    """`name` is a size, a name on the hub, or a folder with safetensors or a CTranslate2 model."""
    given = Path(name).expanduser()
    local = None
    if name.removesuffix(".en") in SIZES:
        name = f"openai/whisper-{name}"
    elif (given / "model.bin").is_file():
        return given
    elif (given / "model.safetensors").is_file():
        local, name = given, f"{given.resolve()} {(given / 'model.safetensors').stat().st_mtime_ns}"
    elif given.exists() or name.count("/") != 1 or name.startswith((".", "/", "~")):
        raise InputError(
            f"--speech-model takes one of {', '.join(SIZES)}, a name on the model hub, "
            f"or a folder with model.safetensors or model.bin, not {name!r}"
        )
    folder = cache_folder() / "whisper" / sha256(name.encode()).hexdigest()[:16]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")), TemporaryDirectory(dir=folder.parent) as scratch:
        if not folder.is_dir():
            source = local or _download(name, progress)
            progress("Preparing the speech model", 0, 0)
            try:
                _convert(source, Path(scratch, "model"))
            except (KeyError, ValueError, TypeError, FileNotFoundError, SafetensorError) as error:
                raise InputError(f"{source} does not hold a whole Whisper model: {error}") from error
            Path(scratch, "model").rename(folder)
    return folder


def _download(name: str, progress: Progress) -> Path:
    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if (self.total or 0) > _LARGER_THAN_SETTINGS:
                progress(f"Downloading {name}, once", int(self.n), int(self.total))

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it suggests getting an account
    constants.HF_HUB_DISABLE_XET = True  # plain HTTP, on this thread, can be cancelled
    progress(f"Downloading {name}, once", 0, 0)
    try:
        folder = Path(snapshot_download(name, allow_patterns=_SETTINGS, tqdm_class=Bar))
        weights = "model.bin" if any(folder.glob("vocabulary.*")) else "model.safetensors"
        return Path(hf_hub_download(name, weights, revision=folder.name, tqdm_class=Bar)).parent
    except CancelledError:
        raise
    except Exception as error:  # the hub passes on those of whichever HTTP library it uses
        raise InputError(
            f"the speech model {name} cannot be downloaded ({type(error).__name__}). Check the name "
            "and the network, or give a folder that holds the model as --speech-model."
        ) from error


def _convert(source: Path, folder: Path) -> None:
    folder.mkdir()
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    if (source / "model.bin").is_file():
        shutil.copytree(source, folder, dirs_exist_ok=True)
        return
    settings = (source / f"{name}.json" for name in ("config", "generation_config", "tokenizer"))
    config, generation, tokenizer = (json.loads(path.read_bytes()) for path in settings)
    sizes = ("encoder_layers", "encoder_attention_heads", "decoder_layers", "decoder_attention_heads")
    spec = WhisperSpec(*(config[size] for size in sizes))
    with safe_open(source / "model.safetensors", "numpy") as weights:
        _set_weights(spec, weights)
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    times = [f"<|{n / 50:.2f}|>" for n in range(config["vocab_size"] - len(ids))]
    spec.register_vocabulary(sorted(ids, key=ids.get) + times)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def _set_weights(spec: WhisperSpec, weights: Any) -> None:
    def read(name: str) -> Any:
        if name.endswith("k_proj.bias"):  # Whisper's keys have none
            return np.zeros_like(read(name.replace("k_proj", "q_proj")))
        return weights.get_tensor(f"model.{name}").astype(np.float32, copy=False)

    def linear(layer: Any, *names: str) -> None:
        layer.weight = np.concatenate([read(f"{name}.weight") for name in names])
        layer.bias = np.concatenate([read(f"{name}.bias") for name in names])

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = read(f"{name}.weight"), read(f"{name}.bias")

    def attention(layer: Any, name: str, *fused: str) -> None:
        norm(layer.layer_norm, f"{name}_layer_norm")
        for part, projections in zip(layer.linear, (*fused, "out"), strict=True):
            linear(part, *(f"{name}.{projection}_proj" for projection in projections.split()))

    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = read("decoder.embed_tokens.weight")
    for half, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = read(f"{half}.embed_positions.weight")
        norm(stack.layer_norm, f"{half}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{half}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v")
            if half == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
