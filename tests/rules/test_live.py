"""Rules at work on a real API server."""

import pytest
import yaml

from tests.rules import kyverno
from tests.rules.rule_files import argocd_cm, says, thing, validation, write
from tests.support import objects
from tests.support.command import entry, fleettui, report
from tests.support.terminal import Terminal

SCRIPT_KEY = "resource.customizations.health.example.io_Widget"


@pytest.fixture(scope="module")
def server(planes):
    [server] = planes.start("lab")
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    for kind in ("Widget", "Gadget"):
        plural = f"{kind.lower()}s"
        spec = {
            "group": "example.io",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [
                {"name": name, "served": True, "storage": name == "v1", "schema": schema}
                for name in ("v1", "v1beta1")
            ],
        }
        name = f"{plural}.example.io"
        server.apply(thing("CustomResourceDefinition", "apiextensions.k8s.io/v1", name, spec=spec))
    yield server
    server.stop()


@pytest.fixture
def namespace(server):
    return server.namespace()


@pytest.fixture
def options(server, namespace):
    return "--kubeconfig", server.kubeconfig, "-n", namespace


@pytest.fixture
def create(server, namespace):
    def apply(obj):
        return server.apply(obj | {"metadata": obj["metadata"] | {"namespace": namespace}})

    return apply


def verdict(item, kind, name):
    found = entry(item, kind, name)
    return found["status"], found["message"]


def test_all_twelve_kyverno_kinds(server, namespace):
    expected = {}
    for kind in kyverno.KINDS:
        crd = kyverno.crd(kind)
        server.apply(crd)
        spec, edit = kyverno.specs(kind)
        for index, (status, *outcome) in enumerate(kyverno.cases(kind)):
            policy = thing(kind, f"{crd['spec']['group']}/v1", f"policy-{index}", spec=spec)
            if crd["spec"]["scope"] == "Namespaced":
                policy["metadata"]["namespace"] = namespace
            server.apply(policy)
            assert server.patch(policy, {"spec": edit})["metadata"]["generation"] == 2
            if status:
                server.set_status(policy, status)
            expected[kind, f"policy-{index}"] = tuple(outcome)
    kinds = [part for kind in kyverno.KINDS for part in ("--kind", kind)]
    item = report("--kubeconfig", server.kubeconfig, *kinds)["lab"]
    assert {key: verdict(item, *key) for key in expected} == expected


def test_rules_that_name_another_version_or_something_unserved(create, options, tmp_path):
    create(thing())
    create(thing("Gadget"))
    rules = [
        validation("old", version="v1beta1", script="return {message = obj.apiVersion}"),
        validation("new", "resource.apiVersion == 'example.io/v1'"),
        validation("future", "true", kind="Gadget", version="v2"),
        validation("slip", "false", kind="Deployment", group=""),
        validation("nowhere", "false", clusterSelector={"matchLabels": {"env": "prod"}}),
    ]
    file = write(tmp_path / "rules.yaml", yaml.safe_dump_all(rules))
    done = fleettui("report", "-o", "yaml", *options, "--rules", file)
    [item] = yaml.safe_load(done.stdout)["items"]
    assert verdict(item, "Widget", "one") == ("Degraded", "example.io/v1beta1")
    assert verdict(item, "Gadget", "one")[0] == "Unknown"
    assert item["status"]["connection"]["state"] == "Partial"
    assert "rule future needs version v2, which is not served" in done.stderr
    assert "Deployment (did you mean group apps?)" in done.stderr
    assert "rule nowhere checks nothing: no cluster has the labels env" in done.stderr
    assert done.stderr.count("checks nothing") == 2


def test_a_missing_argocd_cm_is_an_error(options, namespace):
    done = fleettui("report", *options, "--kind", "widgets", "--argocd-cm", namespace)
    assert done.returncode == 2
    assert f"lab: {namespace}/argocd-cm: not found" in done.stderr


def test_rules_change_under_a_running_screen(create, options, namespace, tmp_path):
    create(thing())
    create(argocd_cm(data={SCRIPT_KEY: says("Degraded", "from argo")}))
    for number in range(8):
        create(thing("Gadget", name=f"gadget-{number}"))
    write(tmp_path / "idle.yaml", validation("idle", kind="Gizmo"))
    script = tmp_path / "example.io/Widget/health.lua"

    with Terminal(
        *options, "--rules", tmp_path, "--argocd-cm", namespace, size=(140, 24)
    ) as screen:
        screen.sees_row("Degraded", "from argo")
        create(argocd_cm(data={SCRIPT_KEY: says("Degraded", "argo again")}))
        screen.sees_row("Degraded", "argo again")

        write(script, says("Degraded", "from a file"))
        screen.sees_row("Degraded", "from a file")
        write(script, "\nreturn }")
        screen.press("7")
        screen.sees_row("Refused", "file/example.io/Widget", "health.lua:2")
        screen.sees_row("Old", "file/example.io/Widget 1")
        screen.sees_row("Idle", "idle", "no cluster")
        screen.press("1")
        screen.sees_row("Degraded", "from a file")
        script.unlink()
        screen.sees_row("Degraded", "argo again")

        # No event follows either of these: only time changes the verdict.
        write(script, "return {status = 'Progressing', message = 'slow', degradedAfter = 1}")
        screen.sees_row("Degraded", "slow")
        write(script, says("Healthy"))
        clock = "return {message = now % 4 < 2 and 'tick' or 'tock'}"
        timed = write(tmp_path / "v.yaml", validation("v", script=clock, evaluationInterval="1s"))
        screen.sees_row("Degraded", "tick")
        screen.sees_row("Degraded", "tock")

        runaway = "while true do pcall(string.find, ('a'):rep(999), ('a*'):rep(9) .. 'b') end"
        write(timed, validation("v", kind="Gadget", script=runaway))
        screen.press("7")
        screen.sees_row("Off v 8", "switched off")
        screen.press("1")
        screen.sees_row("Unknown", "switched off")
        write(timed, validation("v", "true", kind="Gadget"))
        screen.sees("No problems")
        screen.press("q")
        assert screen.exit_code() == 0


def test_a_running_job_is_progressing_and_never_stuck(create, options):
    template = {"spec": objects.pod_spec(restartPolicy="Never")}
    for name, ready in (("long", 1), ("unready", 0)):
        status = {"startTime": objects.ago(7200 if ready else 60), "active": 1, "ready": ready}
        create(thing("Job", "batch/v1", name, spec={"template": template}, status=status))
    with Terminal(*options, "--kind", "jobs", "--stuck-after", "30s") as screen:
        screen.sees("Progressing 2", "/unready")
        assert not screen.row("/long")


def test_a_kind_that_no_rule_judges_is_named(options):
    for command, code in (("report", 0), ("gate --timeout 0s", 3)):
        done = fleettui(*command.split(), *options, "--kind", "sa")
        assert done.returncode == code
        assert "--kind sa: no rule judges that kind" in done.stdout + done.stderr
