"""Bytes to text, in the encodings that editors, spreadsheets and reference managers save."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from graphdb.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
BLOCK = 1 << 20  # bytes


def decode(data: bytes, name: str) -> str:
    """The text of a whole file, with `\\n` for every kind of line end. `name` is the file's, for errors."""
    with _explained(name):
        return io.TextIOWrapper(io.BytesIO(data), _encoding(data, name)).read()


@contextmanager
def open_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """Stream a file of any size, gzipped if it ends in `.gz`, with `\\n` for every kind of line end."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with _explained(str(path)), opener(path, "rb") as file:
        # ASCII reads the same in UTF-8 and Windows-1252, so only a block with more in it can tell them apart.
        blocks = iter(lambda: file.read(BLOCK) + file.readline(BLOCK), b"")
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
        file.seek(0)
        yield io.TextIOWrapper(file, _encoding(sample, str(path)))


def _encoding(sample: bytes, name: str) -> str:
    match = from_bytes(sample, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text.")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise InputError(f"{name} mixes text encodings. Save it again as UTF-8.") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name} is cut short or is not a gzip file. Copy or download it again.") from error
