import codecs

import pytest

from fleettui.documents.documents import read_documents
from fleettui.documents.files import MAX_FILE_BYTES, manifest_files, read_text, walk
from fleettui.model.errors import InputError

TEXT = "a: caf\u00e9\nb: |\n  one\n  two\nc: 1\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
    ],
    ids=["mark", "utf-16", "big-endian", "no-mark", "utf-32", "crlf", "cr"],
)
def test_any_editor_gives_the_same_values_and_lines(tmp_path, data):
    (file := tmp_path / "a.yaml").write_bytes(data)
    [document] = read_documents(file, with_lines=True)
    assert document.value == {"a": "caf\u00e9", "b": "one\ntwo\n", "c": 1}
    assert document.line_of("c") == 5


def test_another_encoding_is_not_guessed(tmp_path):
    (file := tmp_path / "a.yaml").write_bytes(f"z: 1\n{TEXT}".encode("latin-1"))
    with pytest.raises(InputError, match=r"a\.yaml:2: the text is not valid UTF-8"):
        read_text(file)


def test_size_is_limited(tmp_path):
    with (file := tmp_path / "a.yaml").open("wb") as sparse:
        sparse.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit of 256 MiB"):
        read_text(file)


def test_a_walk_is_ordered_and_survives_a_loop(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    for name in ("b.yaml", "a.JSON", ".hidden.yaml", "notes.txt", "sub/c.yml"):
        (tmp_path / name).touch()
    assert [file.name for file in manifest_files(tmp_path)] == ["a.JSON", "b.yaml", "c.yml"]
    assert next(walk(tmp_path, hidden=True)).name == ".hidden.yaml"


def test_a_link_to_a_sibling_is_a_folder_of_its_own_and_one_upwards_is_not_followed(tmp_path):
    tree = tmp_path / "tree"
    for name in ("tree/a/one.yaml", "tree/c/two.yaml", "outside.yaml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    for link, target in {"b": "a", "a/to-c": "../c", "c/to-a": "../a", "up": ".."}.items():
        (tree / link).symlink_to(target)
    assert [str(file.relative_to(tree)) for file in walk(tree)] == [
        "a/one.yaml",
        "a/to-c/two.yaml",
        "b/one.yaml",
        "b/to-c/two.yaml",
        "c/two.yaml",
        "c/to-a/one.yaml",
    ]
