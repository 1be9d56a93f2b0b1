"""Helpers that find files and turn their bytes into text, however an editor saved them."""

import codecs
import os
import sys
from collections.abc import Callable, Container, Iterator
from pathlib import Path

from fleettui.model.errors import InputError

MAX_FILE_BYTES = 256 * 2**20
SUFFIXES = (".yaml", ".yml", ".json")
STDIN = Path("-")

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def display_name(path: Path) -> str:
    return "stdin" if path == STDIN else str(path)


def read_text(path: Path) -> str:
    """Returns the text of a file, or of standard input for `-`, with plain line ends."""
    name = display_name(path)
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with path.open("rb") as file:
                too_large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
                data = b"" if too_large else file.read(MAX_FILE_BYTES + 1)
            if too_large:
                raise _too_large(name)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise _too_large(name)
    return _decode(data, name).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _too_large(name: str) -> InputError:
    return InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")


def _decode(data: bytes, name: str) -> str:
    encoding = next((encoding for mark, encoding in _BOMS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}:{line}: the text is not valid {encoding.upper()}: save the file as UTF-8"
        ) from None


def _raise_unreadable(error: OSError) -> None:
    raise InputError(f"cannot read {error.filename}: {error.strerror}")


def walk(
    folder: Path,
    skip: Container[str] = (),
    *,
    hidden: bool = False,
    on_error: Callable[[OSError], None] = _raise_unreadable,
) -> Iterator[Path]:
    """Yields the files under a folder in a stable order, the hidden ones only if asked for."""

    def visible(names: list[str]) -> list[str]:
        return sorted(name for name in names if hidden or not name.startswith("."))

    above: dict[Path, frozenset[Path]] = {}
    for parent, folders, names in os.walk(folder, onerror=on_error, followlinks=True):
        real = Path(parent).resolve()
        ancestors = above.get(Path(parent).parent, frozenset())
        # A link to a sibling is a folder under another name; only a link back up is a cycle.
        if real in ancestors:
            folders.clear()
            continue
        above[Path(parent)] = ancestors | {real, *real.parents}
        folders[:] = [name for name in visible(folders) if name not in skip]
        yield from (Path(parent, name) for name in visible(names))


def manifest_files(path: Path) -> list[Path]:
    """Returns a file, whatever its name, or the YAML and JSON files under a folder."""
    if path == STDIN or not path.is_dir():
        return [path]
    return [file for file in walk(path) if file.suffix.lower() in SUFFIXES]
