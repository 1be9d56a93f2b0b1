import os
import pty
import subprocess
import sys

import pytest

from fleettui import __version__
from tests.support.binaries import ROOT, shared_data
from tests.support.command import COMMAND, fleettui
from tests.validate.samples import WIDGET_CRD, config_map, manifest, stream, widget

GOOD = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
MISSPELT = f"{GOOD}date: {{}}\n"


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ([], 0),
        (["-strict"], 1),
        (["--strict"], 1),
        (["-strict=true"], 1),
        (["-strict", "-strict=false"], 0),
        (["-debug", "--n", "2", "-n=3", "-kubernetes-version=master", "-skip", ""], 0),
        (["-strict", "-skip", "Secret,v1/ConfigMap"], 0),
        (["-strict", "-skip", "configmap,apps/v1/ConfigMap"], 1),
        (["-reject", "ConfigMap"], 1),
        (["-reject", "ConfigMap", "-skip", "ConfigMap"], 0),
        (["-skip", "-strict"], 0),
    ],
)
def test_flags(validate, flags, code):
    run = validate(*flags, input=MISSPELT)
    assert (run.code, run.stderr) == (code, "")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["-stric"], "--strict"),
        (["-strict=maybe"], "true or false"),
        (["-output", "xml"], "'junit'"),
        (["-output"], "requires an argument"),
        (["-n", "0"], "range"),
        (["-kubernetes-version", "1.30"], "full version"),
        (["-kubernetes-version", "v1.30.0"], "full version"),
        (["-ignore-filename-pattern", "("], "not a regular expression"),
        (["-cache", "absent"], "does not exist"),
        (["-crd", "absent"], "does not exist"),
        (["-crd", "."], "holds no CustomResourceDefinition"),
        (["-schema-location", "{{.ResourceKnd}}.json"], "did you mean ResourceKind?"),
        (["-schema-location", "{{.Group.json"], "not closed"),
        (["-context", "east"], "no kubeconfig"),
    ],
)
def test_bad_usage_exits_with_1(validate, flags, words):
    run = validate(*flags, input=GOOD)
    assert (run.code, run.stdout) == (1, "")
    assert words in run.stderr


def test_bad_usage_exits_with_1_under_the_main_command_too():
    assert fleettui("validate", "-stric").returncode == 1


def test_version_and_help(validate):
    assert validate("-v").stdout == f"{__version__}\n"
    assert "--schema-location" in validate("-h").stdout


def test_a_missing_schema_can_be_skipped(validate):
    run = validate("-ignore-missing-schemas", "-verbose", input=stream(widget()))
    assert (run.code, run.lines) == (0, ["stdin - a Widget skipped"])


def test_folders_are_walked_in_order(validate, write):
    for name in ("d/b.YML", "d/a.json", "d/.hidden/c.yaml", "d/notes.txt", "d/vendor/e.yaml"):
        write(name, config_map())
    run = validate("-verbose", "-ignore-filename-pattern", "ven.or/", "d", "d/notes.txt")
    assert [line.split()[0] for line in run.lines] == ["d/a.json", "d/b.YML", "d/.hidden/c.yaml"]
    assert "d/notes.txt is not checked" in run.stderr


def test_an_unreadable_file_spoils_only_itself(validate, write, tmp_path):
    (tmp_path / "latin.yaml").write_bytes(b"a: b\nc: \xe9\n")
    run = validate("-summary", "absent.yaml", "", "latin.yaml", write("a.yaml", GOOD))
    assert run.lines[0].startswith("absent.yaml - failed validation: cannot read absent.yaml")
    assert "latin.yaml:2: the text is not valid UTF-8" in run.lines[2]
    assert run.lines[3].endswith("Valid: 1, Invalid: 0, Errors: 3, Skipped: 0")


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        ("a: b\nc: d: e\n", "error unmarshalling resource: line 6: not valid YAML"),
        ("a: b\nc: 'open\nd: e\n", "error unmarshalling resource: line 6: not valid YAML"),
        ("- a\n", "error unmarshalling resource: line 5: not a mapping"),
        ("a: 1\na: 2\n", "error unmarshalling resource: line 6: the key 'a' is given twice"),
        ("a: " + "[" * 200 + "\n", "error unmarshalling resource: line 5: nested deeper"),
        ("apiVersion: v1\n", "error while parsing: missing 'kind' key (line 5)"),
        ("kind: Pod\n", "error while parsing: missing 'apiVersion' key (line 5)"),
        (
            "kind: Pod\napiVersion: 1\n",
            "error while parsing: 'apiVersion' is not a string (line 6)",
        ),
        ("apiVersion: v1\nkind: List\nitems: 3\n", "error unmarshalling resource: line 7: items"),
    ],
    ids=range(9),
)
def test_a_broken_document_does_not_hide_the_others(validate, write, broken, message):
    run = validate("-strict", "-summary", write("a.yaml", f"{GOOD}---\n{broken}---\n{GOOD}"))
    assert run.lines[0].startswith(f"a.yaml - failed validation: {message}")
    assert run.lines[1].endswith("Valid: 2, Invalid: 0, Errors: 1, Skipped: 0")


def test_a_repeated_key_passes_unless_strict(validate):
    assert validate(input=f"{GOOD}data: 1\ndata: {{}}\n").code == 0
    assert "(line 5)" in validate(input=f"{GOOD}data: {{}}\ndata: 1\n").stdout


def test_lists_are_replaced_by_their_items(validate):
    text = """\
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Secret, metadata: {name: a}}
- apiVersion: v1
  kind: ConfigMapList
  items:
  - metadata: {name: b}
    data: {x: 1}
"""
    assert validate("-verbose", input=text).lines == [
        "stdin - Secret a is valid",
        "stdin - ConfigMap b is invalid: at '/data/x': got number, want null or string (line 9)",
    ]
    assert validate("-skip", "ConfigMapList", input=text).code == 0


def test_a_custom_kind_may_end_in_list(validate):
    run = validate(input=stream(manifest("example.com/v1", "AllowList", items=[])))
    assert "could not find schema for AllowList" in run.stdout


def test_exit_on_error_stops_at_the_first(validate):
    text = stream(config_map(), config_map("B"), config_map("C"), config_map())
    run = validate("-exit-on-error", "-summary", input=text)
    assert run.code == 1
    assert run.lines[1].endswith("Valid: 1, Invalid: 1, Errors: 0, Skipped: 0")


def test_workers_give_the_same_output_as_one_process(write, tmp_path):
    for number in range(6):
        objects = [widget(size=size % 12, note="x" * 500) for size in range(100)]
        write(f"{number}.json", stream(*objects))
    write("z.yaml", WIDGET_CRD.read_text())
    one, many = (fleettui("validate", "-verbose", "-summary", "-n", n, tmp_path) for n in (1, 4))
    assert one.stdout.endswith("Valid: 499, Invalid: 102, Errors: 0, Skipped: 0\n")
    assert (many.returncode, many.stdout) == (1, one.stdout)
    stopped = fleettui("validate", "-exit-on-error", tmp_path)
    assert stopped.stdout.splitlines() == one.stdout.splitlines()[:1]


def test_a_terminal_is_not_waited_for():
    ours, theirs = pty.openpty()
    try:
        done = subprocess.run(
            [*COMMAND, "validate"], stdin=theirs, capture_output=True, text=True, timeout=60
        )
    finally:
        os.close(ours)
        os.close(theirs)
    assert done.returncode == 1
    assert "nothing to validate" in done.stderr


def test_it_imports_neither_the_screen_nor_the_cluster_client():
    command = [sys.executable, "-X", "importtime", "-m", "fleettui", "validate"]
    done = subprocess.run(command, input=GOOD, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "jsonschema_rs" in imported
    unwanted = {"textual", "kubernetes_asyncio", "aiohttp", "fleettui.kube", "celpy", "http.client"}
    assert not imported & unwanted


def test_our_own_crds_are_valid(validate):
    run = validate("-strict", "-summary", ROOT / "fleettui" / "documents" / "crds")
    assert (run.code, run.stderr) == (0, "")
    assert "Valid: 2," in run.stdout


def test_kube_prometheus_is_valid_with_no_set_up():
    done = fleettui("validate", "-strict", "-summary", shared_data("kube-prometheus"))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == (
        "Summary: 131 resources found in 95 files - Valid: 131, Invalid: 0, Errors: 0, Skipped: 0\n"
    )


@pytest.mark.parametrize("pattern", [r"^[[:alpha:]]+\.yaml", r"\.yaml\z"])
def test_filename_patterns_are_in_gos_syntax(validate, write, pattern):
    write("broken.yaml", "a: [")
    write("caf\udce9.json", config_map())
    run = validate("-summary", "-ignore-filename-pattern", pattern, ".")
    assert run.lines == [
        "Summary: 1 resource found in 1 file - Valid: 1, Invalid: 0, Errors: 0, Skipped: 0"
    ]
