import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from citescout.text.encoder import SentenceEncoder, network_in
from citescout.text.encoders import DEFAULT, at_hand, encoder_of, fetched
from citescout.text.meanings import MeaningStore
from graphdb.errors import InputError
from graphdb.settings import Settings

TEXTS = ["Guess which films someone will enjoy", "Movie recommendation", "", "Parsing of Basque sentences"]


@pytest.fixture
def settings(encoder):
    return Settings.from_environment()


def test_texts_of_one_meaning_lie_close_without_a_common_word(encoder):
    cosines = MeaningStore(encoder).of(TEXTS).cosines(encoder(TEXTS[0]))
    assert cosines[0] == pytest.approx(1, abs=0.01) and cosines[1] > 0.4 > 0.15 > cosines[3]
    assert cosines[2] == 0


def test_an_encoder_that_finds_all_texts_alike_is_brought_to_the_usual_scale(encoder, settings, monkeypatch):
    folder, encode = settings.cache / "encoders" / DEFAULT.replace("/", "--"), SentenceEncoder._encode
    monkeypatch.setattr(SentenceEncoder, "_encode", lambda *given: np.append(encode(*given), 2) / 5**0.5)
    crowded = SentenceEncoder("crowded", folder, network_in(folder))
    assert crowded._encode(TEXTS[0]) @ crowded._encode(TEXTS[3]) > 0.75
    assert crowded(TEXTS[0]) @ crowded(TEXTS[1]) > 0.4 > 0.15 > crowded(TEXTS[0]) @ crowded(TEXTS[3])
    assert crowded.fingerprint != encoder.fingerprint


def test_threads_get_the_same_vectors_from_any_text(encoder):
    texts = [*TEXTS, "\ud800\x00", "word " * 20_000, "映画"] * 2
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(encoder, texts)), list(map(encoder, texts)))


def test_a_text_is_encoded_once_unless_the_encoder_changes(encoder, monkeypatch):
    earlier, encoded, encode = MeaningStore(encoder).of(TEXTS[:2]), [], type(encoder).__call__
    monkeypatch.setattr(
        type(encoder), "__call__", lambda self, text: encoded.append(text) or encode(self, text)
    )
    meanings = MeaningStore(encoder, [earlier]).of([TEXTS[3], TEXTS[3], TEXTS[1], "Unwanted"], np.arange(3))
    assert encoded == [TEXTS[3]] and meanings.rows.tolist() == [0, 1, 2]
    np.testing.assert_array_equal(
        meanings.at(np.array([2, 3])), [earlier.at(np.array([1]))[0], np.zeros(384)]
    )
    MeaningStore(encoder, [replace(earlier, fingerprint="another")]).of(TEXTS[:1])
    assert encoded[1:] == TEXTS[:1]


def test_a_model_is_answered_only_by_its_own_encoder_under_any_name(encoder, settings, tmp_path):
    meanings = MeaningStore(encoder).of(TEXTS)
    shutil.copytree(settings.cache / "encoders" / DEFAULT.replace("/", "--"), tmp_path / "copy")
    assert encoder_of(meanings, replace(settings, encoder=str(tmp_path / "copy")))[0]
    for stored, changes, words in [
        (None, {}, "has no sentence encoder"),
        (meanings, {"encoder": "None"}, "is none"),
        (meanings, {"cache": tmp_path}, f"{DEFAULT}, is not here"),
        (replace(meanings, fingerprint="another"), {}, "not the one in use"),
    ]:
        found, note = encoder_of(stored, replace(settings, **changes))
        assert found is None and words in note and "words alone answer" in note


def test_a_folder_without_a_working_encoder_is_named(tmp_path):
    settings = replace(Settings.from_environment(), encoder=str(tmp_path))
    with pytest.raises(InputError, match="CITESCOUT_ENCODER names"):
        fetched(settings)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("{")
    with pytest.raises(InputError, match="Delete or replace"):
        at_hand(settings)


@pytest.mark.slow
def test_when_the_named_mirror_is_down_a_training_is_told_to_go_on(tmp_path):
    script = (
        "from citescout.text.encoders import *; from graphdb.progress import listening\n"
        "with listening(print): assert fetched(Settings.from_environment()) is None"
    )
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        mirror = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        hub = {"CITESCOUT_HUGGING_FACE_URL": mirror, "NO_PROXY": "127.0.0.1"}
        environment = os.environ | hub | {"CITESCOUT_ENCODER": "", "CITESCOUT_CACHE": str(tmp_path)}
        done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert "words alone" in done.stdout and not done.stderr
