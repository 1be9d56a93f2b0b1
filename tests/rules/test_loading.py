"""Rule files: what loads, which rule decides, and what an edit does."""

import json

import pytest
import yaml

from fleettui.engine.library import RuleLibrary
from fleettui.model.objects import GroupVersionKind
from tests.rules.rule_files import argocd_cm, says, thing, validation, write

NOW = 1_767_236_400  # 2026-01-01T03:00:00Z
WIDGET = "example.io/Widget/health.lua"
RULE = """\
apiVersion: fleettui.io/v1alpha1
kind: GlobalHealthValidation
metadata: {name: big}
spec:
  resourceSelector: {group: example.io, version: v1, kind: Widget}
"""


def load(*paths):
    return RuleLibrary(paths, builtin=False)


def judge(library, obj=None, labels=None, now=NOW):
    obj = obj or thing()
    library.reload(library.stamps())
    return library.rules.checks_for(GroupVersionKind.of(obj).group_kind, labels or {}).judge(
        obj, now
    )


def message(library, *arguments):
    verdict = judge(library, *arguments).verdict
    return verdict and verdict.message


def names(library):
    library.reload(library.stamps())
    return sorted(rule.name for rule in library.rules.rules)


MISTAKES = {
    "unknown field": ("  scirpt: x\n", 6, "did you mean script?"),
    "duration": ("  evaluationInterval: soon\n", 6, "evaluationInterval"),
    "short interval": ("  evaluationInterval: 1ms\n", 6, "at least 1s"),
    "selector": ("  clusterSelector: {env: prod}\n", 6, "matchLabels"),
    "operator": (
        "  clusterSelector:\n    matchExpressions:\n    - {key: a, operator: in}\n",
        8,
        "did you mean In?",
    ),
    "lua": ("  script: |\n    local a = 1\n    a = = 2\n", 8, "does not compile"),
    "module": ("  script: |\n    local a\n    require('lfs')\n", 8, "'lfs' is not supported"),
    "cel": ("  evaluateCEL:\n  - name: a\n    rule: resource.a = 1\n", 8, "unexpected '='"),
    "many expressions": ("  evaluateCEL: [" + "{name: a, rule: a}," * 101 + "]\n", 6, "than 100"),
    "long expressions": (
        "  evaluateCEL: [" + f"{{name: a, rule: {'a' * 4000}}}," * 3 + "]\n",
        6,
        "10,000 characters",
    ),
    "duplicate": ("---\n" + RULE, 7, "already defined at"),
}


@pytest.mark.parametrize(("more", "line", "problem"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_names_file_line_and_rule(tmp_path, more, line, problem):
    file = write(tmp_path / "rules.yaml", RULE + more)
    [error] = load(file).errors
    assert error.startswith(f"{file}:{line}: rule big: ")
    assert problem in error


@pytest.mark.parametrize(
    "bad",
    [
        "a: [unclosed\n",
        "a: 1\na: 2\n",
        "just words\n",
        RULE.replace("kind: Global", "kind: Globl"),
        RULE.replace("kind: GlobalHealthValidation\n", ""),
        RULE.replace("apiVersion: fleettui.io/v1alpha1\n", ""),
    ],
)
def test_a_bad_document_hides_no_other(tmp_path, bad):
    before, after = (yaml.safe_dump(validation(name)) for name in ("before", "after"))
    library = load(write(tmp_path / "rules.yaml", "---\n".join((before, bad, after))))
    assert names(library) == ["after", "before"]
    assert len(library.errors) == 1


A, B = validation("a", "true"), validation("b", script="local a = 1\nreturn {healthy = true}\n")
FORMS = {
    "bom and crlf": "\ufeff" + yaml.safe_dump_all([A, B]).replace("\n", "\r\n"),
    "json list": json.dumps({"apiVersion": "v1", "kind": "List", "items": [A, B]}, indent="\t"),
    "json lines": f"{json.dumps(A)}\n{json.dumps(B)}\n",
    "typed list": yaml.safe_dump(
        {
            "apiVersion": A["apiVersion"],
            "kind": "GlobalHealthValidationList",
            "items": [{"metadata": r["metadata"], "spec": r["spec"]} for r in (A, B)],
        }
    ),
    "among other things": yaml.safe_dump_all([[{"op": "add"}], A, {"kind": "Kustomization"}, B]),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_the_form_of_a_file_makes_no_difference(tmp_path, text):
    library = load(write(tmp_path / "rules.yaml", text))
    assert (names(library), library.errors) == (["a", "b"], [])


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        ("example.io/Gadget/Health.lua", "must be called health.lua"),
        ("widgets/Gadget/health.lua", "'widgets' is not an API group"),
    ],
)
def test_a_script_in_the_wrong_place_is_not_passed_over(tmp_path, path, problem):
    write(tmp_path / WIDGET, says("Healthy"))
    write(tmp_path / path, says("Healthy"))
    [error] = load(tmp_path).errors
    assert problem in error


def test_files_then_argocd_cm_then_built_in_and_exact_before_wildcard(tmp_path):
    blob = {key: {"health.lua": says("Healthy", key)} for key in ("*/*", "*.io/Cert*")}
    data = {
        "resource.customizations": yaml.safe_dump(blob),
        "resource.customizations.health.cert-manager.io_Certificate": says("Healthy", "split"),
        "resource.customizations.actions.apps_Deployment": "not: lua",
    }
    folders = ("cert-manager.io/Certificate", "_.io/_")
    files = [write(tmp_path / name / "health.lua", says("Healthy", name)) for name in folders]
    saved = write(tmp_path / "cm.yaml", argocd_cm(data=data))
    library, obj = RuleLibrary([tmp_path]), thing("Certificate", "cert-manager.io/v1")
    seen = []
    for file in files:
        seen.append(message(library, obj))
        file.unlink()
    for key in ("resource.customizations.health.cert-manager.io_Certificate", "none"):
        seen.append(message(library, obj))
        data.pop(key, None)
        write(saved, argocd_cm(data=data))
    assert seen == [*folders, "split", "*.io/Cert*"]
    saved.unlink()
    assert judge(library, obj).verdict.rule == "builtin/cert-manager.io/Certificate"


@pytest.mark.parametrize(
    ("folder", "api_version", "kind", "covered"),
    [
        ("_.crossplane.io/_", "s3.aws.crossplane.io/v1", "Bucket", True),
        ("_.crossplane.io/_", "crossplane.io/v1", "Bucket", False),
        ("_.crossplane.io/_", "a.crossplane.io.evil/v1", "Bucket", False),
        ("example.io/_Set", "example.io/v1", "WidgetSet", True),
        ("_/_", "v1", "Pod", False),
        ("Pod", "v1", "Pod", True),
        ("core/Pod", "v1", "Pod", True),
    ],
)
def test_folder_names(tmp_path, folder, api_version, kind, covered):
    write(tmp_path / folder / "health.lua", says("Healthy", "mine"))
    assert (message(load(tmp_path), thing(kind, api_version)) == "mine") is covered


def test_one_script_may_be_linked_into_several_folders(tmp_path):
    script = write(tmp_path / WIDGET, says("Healthy"))
    (tmp_path / "example.io/Gadget").mkdir()
    (tmp_path / "example.io/Gadget/health.lua").symlink_to(script)
    library = load(tmp_path, tmp_path / "example.io")
    assert names(library) == ["file/example.io/Gadget", "file/example.io/Widget"]
    assert not library.errors


def test_validations_apply_by_cluster_and_namespace_and_the_worst_wins(tmp_path):
    write(tmp_path / WIDGET, says("Progressing", "base"))
    prod = {"matchExpressions": [{"key": "env", "operator": "In", "values": ["prod"]}]}
    write(tmp_path / "v.yaml", validation("v", "resource.a", clusterSelector=prod, namespace="x"))
    library, inside = load(tmp_path), thing(metadata={"namespace": "x"})
    assert message(library, inside, {"env": "prod"}) == "check is false: no such field: resource.a"
    assert message(library, inside, {"env": "test"}) == "base"
    assert message(library, thing(), {"env": "prod"}) == "base"
    ignored = {"annotations": {"argocd.argoproj.io/ignore-healthcheck": "true"}}
    assert message(library, thing(metadata=ignored)) is None


@pytest.mark.parametrize("given", ["", "example.io/Widget"], ids=["tree", "one folder"])
def test_an_edit_to_a_module_reaches_its_rules(tmp_path, given):
    write(tmp_path / WIDGET, 'return require("mine")')
    module = write(tmp_path / "lib/mine.lua", says("Healthy", "first"))
    library = load(tmp_path / given)
    write(module, says("Healthy", "second"))
    assert message(library) == "second"
    write(module, "\nreturn {")
    assert message(library) == "second"
    assert "mine:2:" in library.errors[0]


@pytest.mark.parametrize("given", ["", "v.yaml"], ids=["folder", "file"])
def test_the_last_good_rule_outlives_a_broken_edit_but_not_its_file(tmp_path, given):
    file = write(tmp_path / "v.yaml", validation("v", "false"))
    library = load(tmp_path / given)
    for broken in (validation("v", "false &&"), "a: [", "words"):
        write(file, broken)
        assert message(library) == "check is false: false"
        assert (len(library.errors), library.outdated) == (1, {"v"})
    write(file, validation("v", "true"))
    assert (message(library), library.errors, library.outdated) == ("", [], set())
    write(file, "a: [")
    assert names(library) == ["v"]
    file.unlink()
    assert names(library) == []


def test_a_rule_stays_switched_off_until_it_is_itself_edited(tmp_path):
    script = write(tmp_path / WIDGET, "string.rep('x', 2^40)")
    library = load(tmp_path)
    assert ["switched off" in message(library) for _ in range(6)] == [False] * 5 + [True]
    write(tmp_path / "other.yaml", validation("other"))
    script.touch()
    assert "switched off" in message(library)
    write(script, says("Healthy", "mended"))
    assert message(library) == "mended"


def test_a_file_overrides_its_namesake_in_a_cluster_even_while_broken(tmp_path):
    file = write(tmp_path / "v.yaml", validation("v", "false"))
    library = load(tmp_path)
    library.use_validations([validation("v", "true")])
    write(file, "a: [")
    assert message(library) == "check is false: false"
    file.unlink()
    assert message(library) == ""


def test_a_rule_from_a_cluster_keeps_its_last_good_form_until_it_is_deleted():
    library = load()
    library.use_validations([validation("v", "false")])
    library.use_validations([validation("v", "(")])
    assert (names(library), library.refused_validations) == (["v"], ["v"])
    library.use_validations([])
    assert (names(library), library.errors) == ([], [])


@pytest.mark.parametrize(
    ("keys", "field", "expected"),
    [
        ("since = '2026-01-01T04:00:00+02:00'", "since", NOW - 3600),
        ("since = now - 5", "since", NOW - 5),
        ("since = 'yesterday'", "since", None),
        ("since = true", "since", None),
        ("since = {}", "since", None),
        ("since = math.huge", "since", None),
        ("degradedAfter = 90", "degraded_after", 90),
        ("degradedAfter = '90'", "degraded_after", None),
        ("degradedAfter = true", "degraded_after", None),
        ("degradedAfter = -1", "degraded_after", None),
        ("degradedAfter = 0/0", "degraded_after", None),
        ("degradedAfter = math.huge", "degraded_after", None),
        ("openEnded = true", "open_ended", True),
        ("openEnded = 'no'", "open_ended", False),
        ("inferred = true", "inferred", True),
    ],
)
def test_further_keys_of_a_result(tmp_path, keys, field, expected):
    write(tmp_path / WIDGET, f"return {{status = 'Progressing', {keys}}}")
    assert getattr(judge(load(tmp_path)).verdict, field) == expected


def places(value):
    """Each container in a document, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def test_a_value_of_any_type_in_any_place_gives_a_rule_or_an_error(tmp_path):
    expression = {"key": "a", "operator": "In", "values": ["b"]}
    selector = {"matchLabels": {"a": "b"}, "matchExpressions": [expression]}
    spec = {"clusterSelector": selector, "namespace": "a", "evaluationInterval": "5s"}
    data = {
        "resource.customizations": "a.io/B: {health.lua: return}",
        "resource.customizations.health.Pod": "return",
    }
    items = [validation("v", "true", script="return {}", **spec), argocd_cm(data=data)]
    document = {"apiVersion": "v1", "kind": "List", "items": items}
    file = write(tmp_path / "rules.json", json.dumps(document))
    library = load(file)
    assert len(names(library)) == 3
    for parent, key in list(places(document)):
        original = parent[key]
        for parent[key] in (None, 7, "", "[: \0", [None], {"a": [1]}, "a: 1"):
            write(file, json.dumps(document))
            judge(library)
            assert names(library) or library.errors
            assert all(error.startswith(str(file)) for error in library.errors)
        parent[key] = original


def test_a_validation_may_have_an_api_version_that_the_caller_names(tmp_path):
    rule = validation("v", "true") | {"apiVersion": "rules.example.io/v1"}
    file = write(tmp_path / "v.yaml", rule)
    assert "apiVersion: must be fleettui.io/v1alpha1" in RuleLibrary([file]).errors[0]
    library = RuleLibrary([file], validation_aliases=["rules.example.io/v1"])
    library.use_validations([rule | {"metadata": {"name": "live"}}])
    assert [each.name for each in library.rules.validations] == ["v", "live"]
