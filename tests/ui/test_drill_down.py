"""The drill-down's panes, and copying out of them."""

import base64
import json
import shlex

import yaml

from tests.support import objects, staging
from tests.support.command import fleettui
from tests.support.control_plane import TOKENS, write_kubeconfig
from tests.support.terminal import Terminal

SECRET = "hunter2-very-secret"
ENCODED = base64.b64encode(SECRET.encode()).decode()


def test_the_drill_down_compares_with_a_healthy_cluster_and_shows_live_yaml(fleet, options):
    changed = staging.workload("api", objects.crashing(), image="registry.test/app:2")
    staging.stock(fleet.clusters["eu"], changed, objects.warning(changed[-1], "BackOff", "again"))
    with Terminal(*options, size=(160, 45)) as screen:
        screen.settles_on("deploy shop/api")
        screen.press("enter")
        screen.sees(
            "builtin/apps/Deployment Degraded",
            "Progressing=True",
            "pod Warning BackOff x5 again",
            "us Healthy",
            "containers[app].image registry.test/app:1 -> registry.test/app:2",
        )
        screen.press("y")
        screen.sees("deploy shop/api @eu › yaml", "kind: Deployment")
        screen.resize(80, 12)
        screen.press("/newreplica", "enter")
        screen.sees("/newreplica: 1 of 1", "reason: NewReplicaSetAvailable")
        changed[0]["status"]["conditions"][0]["reason"] = "NewReplicaSetCreated"
        fleet.clusters["eu"].put(changed[0])
        screen.sees("reason: NewReplicaSetCreated")
        screen.press("q", "q")
        screen.sees("1 Problems")
        screen.press("q")
        assert screen.exit_code() == 0


def test_logs_open_on_the_run_that_crashed_and_switch_container(fleet, options):
    group = staging.workload("api", objects.crashing())
    group[-1]["spec"]["containers"].append({"name": "proxy", "image": "proxy:1"})
    staging.stock(fleet.clusters["eu"], group)

    def log(pod, container, previous):
        if container == "proxy":
            return [*(f"line {number} {'x' * 3000}" for number in range(999)), "last"]
        return ["\x1b[31mpanic\x1b[0m \x1b]0;title\x07 [b]" if previous else "starting"]

    fleet.clusters["eu"].logs = log
    with Terminal(*options) as screen:
        screen.settles_on("deploy shop/api")
        screen.press("l")
        screen.sees("app · previous run", r"panic \x1b]0;title\x07 [b]")
        screen.press("p")
        screen.sees("starting")
        screen.press("tab")
        screen.sees("proxy", "last")
        screen.press("g/line 0 ", "enter")
        screen.sees("no match")  # the oldest lines have left the bounded buffer
        screen.press("/line 900 ", "enter")
        screen.sees("1 of 1", "line 900 x")
        screen.press("C")
        screen.sees("--context eu -n shop logs pod/api-7d9-0 -c proxy")


def test_a_forbidden_fetch_says_so_in_its_own_pane(east, tmp_path):
    namespace = east.namespace()
    east.apply(objects.pod("web", namespace, objects.crashing(), nodeName="n1"))
    east.kubectl("-n", namespace, "create", "role", "pods", "--verb=list,watch", "--resource=pods")
    east.kubectl("-n", namespace, "create", "rolebinding", "pods", "--role=pods", "--user=dave")
    kubeconfig = write_kubeconfig(tmp_path / "kubeconfig", east, user={"token": TOKENS["dave"]})
    with Terminal("--kubeconfig", kubeconfig, "-n", namespace, "--kind", "pod") as screen:
        screen.settles_on("crash-loops")
        screen.press("enter")
        screen.sees("Degraded", "cannot read events: events is forbidden")
        screen.press("l")
        screen.sees('cannot read the log: pods "web" is forbidden')


def test_copies_go_to_the_terminal_and_are_shown_too(fleet, options, tmp_path):
    config = fleet.kubeconfig()
    config["contexts"][0]["name"] = "eu; $(whoami) 'x'"
    options[1].write_text(yaml.safe_dump(config))
    with Terminal(*options) as screen:
        screen.settles_on("deploy shop/api")
        screen.press("c")
        screen.sees("copied: api")
        assert screen.clipboard == "api"
        screen.press("C")
        screen.sees("› copied", "kubectl --kubeconfig")
        assert shlex.split(screen.clipboard) == [
            *("kubectl", "--kubeconfig", str(options[1]), "--context", "eu; $(whoami) 'x'"),
            *("-n", "shop", "describe", "deployment.apps/api"),
        ]
        screen.press("1Y")
        screen.sees("› copied", "crash-loops")
        assert "Cause:  container app crash-loops, exit 1\n" in screen.clipboard


def test_the_values_of_a_secret_are_never_shown_or_copied(tmp_path):
    secret = staging.resource("v1", "Secret", "db", data={"password": ENCODED})
    secret["stringData"] = {"again": SECRET}
    applied = "kubectl.kubernetes.io/last-applied-configuration"
    secret["metadata"]["annotations"] = {applied: json.dumps(secret)}
    rule = staging.resource("fleettui.io/v1alpha1", "GlobalHealthValidation", "has-user", "")
    rule["spec"] = {
        "resourceSelector": {"version": "v1", "kind": "Secret"},
        "evaluateCEL": [{"name": "user", "rule": "resource.data.password == 'x'"}],
    }
    for name, content in (("secret.yaml", secret), ("rule.yaml", rule)):
        (tmp_path / name).write_text(yaml.safe_dump(content))
    log = tmp_path / "log"
    options = ["-f", tmp_path / "secret.yaml", "--rules", tmp_path / "rule.yaml", "--log-file", log]
    with Terminal(*options, size=(200, 40)) as screen:
        screen.settles_on("secret shop/db")
        screen.press("enter", "Y")
        screen.sees("› copied")
        screen.press("escape", "y")
        screen.sees("password: '[hidden]'", "again: '[hidden]'")
        shown = screen.output.decode() + screen.clipboard
    shown += fleettui("why", "secret/db", *options).stdout + log.read_text()
    assert "has-user" in shown
    assert SECRET not in shown
    assert ENCODED not in shown
