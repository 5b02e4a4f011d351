"""Which sentence encoder the settings name, and the one place that downloads it."""

import os
import re
from pathlib import Path
from threading import Lock

from citescout.text.encoder import NETWORKS, TOKENIZER, SentenceEncoder, network_in
from citescout.text.meanings import Meanings
from graphdb.errors import InputError
from graphdb.progress import notes
from graphdb.settings import Settings

DEFAULT, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
NONE, MIRROR = "none", "CITESCOUT_HUGGING_FACE_URL"
PATIENCE = 5  # seconds, before a training goes on without the hub
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_loading = Lock()
_loaded: dict[tuple[Path, int], SentenceEncoder] = {}


def at_hand(settings: Settings) -> SentenceEncoder | None:
    """The encoder, if it is on this machine. Nothing is downloaded."""
    if settings.encoder.lower() == NONE:
        return None
    name, folder = settings.encoder or DEFAULT, _folder(settings)
    if (network := network_in(folder)) is None:
        return None
    with _loading:
        key = network, network.stat().st_mtime_ns
        if key not in _loaded:
            _loaded[key] = SentenceEncoder(name, folder, network)
        return _loaded[key]


def encoder_of(meanings: Meanings | None, settings: Settings) -> tuple[SentenceEncoder | None, str]:
    """The encoder that made a model's `meanings`; or else a note on why words alone must answer."""
    if settings.encoder.lower() == NONE:
        return None, "CITESCOUT_ENCODER is none, so words alone answer." if meanings else ""
    if meanings is None:
        return None, "The model has no sentence encoder, so words alone answer. `citescout train` adds one."
    encoder = at_hand(settings)
    if encoder and encoder.fingerprint == meanings.fingerprint:
        return encoder, ""
    state = "the one in use" if encoder else "here"
    return None, (
        f"The model's sentence encoder, {meanings.encoder}, is not {state}, "
        "so words alone answer. Set CITESCOUT_ENCODER to its folder, or run `citescout train`."
    )


def fetched(settings: Settings) -> SentenceEncoder | None:
    """The encoder, downloaded if need be. None if it is not wanted, or if the hub cannot be reached."""
    if settings.encoder.lower() == NONE:
        return None
    name, folder = settings.encoder or DEFAULT, _folder(settings)
    if network_in(folder) is None:
        if not folder.is_relative_to(settings.cache / "encoders"):
            raise _not_an_encoder(name)
        try:
            _download(name, folder)
        except InputError:
            raise
        except Exception as error:  # the hub's client passes on the errors of whichever library it uses
            notes.info(
                f"Could not fetch the sentence encoder ({type(error).__name__}), so the models will match "
                "words alone. Train again when online, or set CITESCOUT_ENCODER to a folder that holds one."
            )
    return at_hand(settings)


def _folder(settings: Settings) -> Path:
    name = settings.encoder or DEFAULT
    if _HUB_NAME.fullmatch(name) and not (settings.encoder and Path(name).is_dir()):
        return settings.cache / "encoders" / name.replace("/", "--")
    return Path(name).expanduser().absolute()


def _download(name: str, folder: Path) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError, RepositoryNotFoundError

    hub = os.environ.get(MIRROR, "").strip().rstrip("/") or None
    for network in NETWORKS:
        url = hf_hub_url(name, network, revision=REVISION if name == DEFAULT else None, endpoint=hub)
        try:
            # Unlike a download, this is tried only once.
            found = get_hf_file_metadata(url, token=False, timeout=PATIENCE)
        except (EntryNotFoundError, RepositoryNotFoundError):
            if name == DEFAULT:
                raise
            continue
        size = round((found.size or 0) / 1e6)
        notes.info("Fetching the sentence encoder %s (%d MB, once) into %s", name, size, folder)
        for file in (TOKENIZER, network):
            hf_hub_download(
                name, file, revision=found.commit_hash, local_dir=folder, token=False, endpoint=hub
            )
        return
    raise _not_an_encoder(name)


def _not_an_encoder(name: str) -> InputError:
    return InputError(
        f"CITESCOUT_ENCODER names {name}, which is no folder or public Hugging Face model with {TOKENIZER} "
        "and onnx/model.onnx. Correct it, unset it, or set it to none."
    )
