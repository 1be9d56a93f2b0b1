"""A misspelt name is refused or warned of, and never reads as a clean bill of health."""

import json
from importlib.resources import files

import pytest
import yaml

from fleettui.model.api_names import BUILT_IN_KINDS, type_mistake
from fleettui.model.objects import GroupKind, GroupVersionKind
from tests.management.shop import web
from tests.support.command import fleettui
from tests.support.sveltos import resource, validation

SERVED = [
    GroupVersionKind(*each["kind"])
    for each in json.loads((files("fleettui.validate.schemas") / "builtin.json").read_text())[
        "served"
    ]
]
CERTIFICATE = GroupKind("cert-manager.io", "Certificate")
ACCOUNT = resource("v1", "ServiceAccount", "robot", "shop")


def saved(folder, *objects, name="objects.yaml"):
    (folder / name).write_text(yaml.safe_dump_all(objects))
    return folder / name


def mistake(api_version, kind):
    return type_mistake(GroupVersionKind.of(resource(api_version, kind, "x")), [CERTIFICATE])


@pytest.mark.parametrize(
    ("api_version", "kind", "hint"),
    [
        ("apps/v1", "deployment", "Deployment?"),
        ("apps/v1", "Deploymnet", "Deployment?"),
        ("apps/v1", "Statefulset", "StatefulSet?"),
        ("v1", "pod", "Pod?"),
        ("v1", "Pods", "Pod?"),
        ("v1", "Pdo", "Pod?"),
        ("v1", "deployment", "Deployment, in group apps?"),
        ("Apps/v1", "Deployment", "group apps?"),
        ("app/v1", "Deployment", "group apps?"),
        ("v1", "Deployment", "group apps?"),
        ("core/v1", "Pod", "plain v1?"),
        ("apps/V1", "Deployment", "lower case"),
        ("networking.k8s.oi/v1", "Ingress", "group networking.k8s.io?"),
        ("cert-manager.io/v1", "certificate", "Certificate?"),
        ("Example.io/v1", "Queue", "lower case"),
    ],
)
def test_a_misspelt_type(api_version, kind, hint):
    assert hint in mistake(api_version, kind)


def test_real_types_that_look_misspelt():
    real = [
        ("extensions/v1beta1", "Ingress"),
        ("acid.zalan.do/v1", "postgresql"),
        ("serving.knative.dev/v1", "Service"),
        ("networking.x-k8s.io/v1", "Ingress"),
        ("metrics.k8s.io/v1beta1", "PodMetrics"),
        ("v1", "Template"),
        *((kind.api_version, kind.kind) for kind in SERVED),
    ]
    assert [each for each in real if mistake(*each)] == []
    assert set(BUILT_IN_KINDS) <= {kind.group_kind for kind in SERVED}


def test_misspelt_objects_stop_a_gate_and_are_named_by_the_other_commands(tmp_path):
    elsewhere = web(ready=0)
    elsewhere["metadata"]["namespace"] = "Shop"
    path = saved(tmp_path, web(ready=0) | {"kind": "deployment"}, web(), elsewhere)
    said = [f"{path}:1: apps/v1 has no kind 'deployment'", "'Shop' is not a namespace's name"]
    for command, code in (("gate -n shop -f", 2), ("report -f", 0), ("rules eval", 0)):
        done = fleettui(*command.split(), path)
        assert (done.returncode, [s for s in said if s in done.stderr]) == (code, said)
    found = json.loads(fleettui("problems", "-o", "json", "-f", path).stdout)
    assert any(said[0] in each["why"] for each in found["notChecked"])


@pytest.mark.parametrize(
    ("options", "code", "said"),
    [
        ("-n shop -n shpo", 3, "-n shpo: nothing there has a verdict"),
        ("--kind deploy,sa", 3, "--kind sa: no rule judges that kind"),
        ("--kind deploy,node -n shpo", 3, "-n shpo"),
        ("--kind node -n shop", 0, "passed"),
        ("-n shop", 0, "passed"),
    ],
)
def test_each_part_of_a_gates_scope_must_match(tmp_path, options, code, said):
    node = resource("v1", "Node", "a", status={"conditions": [{"type": "Ready", "status": "True"}]})
    done = fleettui("gate", "-f", saved(tmp_path, web(), ACCOUNT, node), *options.split())
    assert (done.returncode, said in done.stdout) == (code, True), done.stdout


def test_report_warns_of_what_checks_nothing(tmp_path):
    rules = tmp_path / "rules"
    for folder in ("apps/Deploymnet", "example.io/Unused"):
        (rules / folder).mkdir(parents=True)
        (rules / folder / "health.lua").write_text("return {}")
    checks = (validation(name, "true", namespace=name) for name in ("shop", "shpo"))
    saved(rules, *checks, name="rules.yaml")
    path = saved(tmp_path, web(), ACCOUNT)
    done = fleettui("report", "-f", path, "--rules", rules, "--kind", "deploy,sa")
    assert [line.removeprefix("fleettui: ") for line in done.stderr.splitlines()] == [
        "rule shpo checks nothing: there is no Deployment in namespace shpo (did you mean shop?)",
        "rule file/apps/Deploymnet checks nothing: there is no kind Deploymnet.apps"
        " (did you mean Deployment.apps?)",
        "--kind sa: no rule judges that kind",
    ]


def test_a_validation_with_an_impossible_name_is_refused(tmp_path):
    rules = [
        validation("a", "true", namespace="Shop"),
        validation("b", "true", namespace="shop-*"),
        validation("c", "true", resourceSelector={"group": "Apps", "kind": "Deployment"}),
        validation("d", "true", resourceSelector={"version": "V1", "kind": "Pod"}),
    ]
    done = fleettui("rules", "list", "--rules", saved(tmp_path, *rules))
    assert done.returncode == 2
    assert [line.partition(": rule ")[2] for line in done.stderr.splitlines()] == [
        "a: spec.namespace: 'Shop' is not a namespace's name (did you mean shop?)",
        "b: spec.namespace: 'shop-*' is not a namespace's name: name one in full, or leave it out"
        " for all",
        "c: spec.resourceSelector.group: 'Apps' is not an API group (did you mean apps?)",
        "d: spec.resourceSelector.version: 'V1' is not an API version, such as v1",
    ]
