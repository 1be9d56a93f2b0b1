"""Secrets planted in a cluster, looked for in all that fleettui puts out."""

import json
import subprocess

import pytest
import yaml

from fleettui.demo.server import SimulatedFleet
from tests.support import objects, staging
from tests.support.command import fleettui
from tests.support.exporter import Exporter, command_after
from tests.support.terminal import Terminal

# Each runs against the cluster and against its dump, and must show that it hid something.
COMMANDS = [
    "problems",
    "problems -o json",
    "problems -o yaml",
    "report",
    "report -o json",
    "report -o yaml",
    "why deploy/api",
    "why pod/api-7d9-0",
    "why pod/job",
    "gate --timeout 5s",
]

# Every secret starts with it, so that one that was cut short is found too.
MARK = "Zq9"
BEGIN, END = (f"-----{edge} PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))


def planted(name):
    return f"{MARK}-fake-{name}"


def url(name):
    return f"postgres://app:{planted(name)}@db.shop:5432/orders"


def container(version):
    header = {"name": "Authorization", "value": planted("header")}
    return {
        "name": "app",
        "image": "registry.test/app:1",
        "args": [f"--token={planted(version)}", "--password", planted("flag"), f"--log={version}"],
        "env": [
            {"name": "DB_PASSWORD", "value": planted(f"env-{version}")},
            {"name": "DB_URL", "value": url(version)},
            {"name": "DB_HOST", "value": f"{version}.db.shop"},
        ],
        "readinessProbe": {"httpGet": {"port": 80, "httpHeaders": [header]}},
    }


def broken():
    app = container("new")
    app["env"].append({"name": "API_TOKEN", "value": planted("added")})
    sidecar = {"name": "side", "command": ["sh", "-c", f"run --api-key {planted('script')}"]}
    said = f"{planted('env-new')} refused by {url('status')}"
    status = objects.waiting("CreateContainerError", said)
    status["conditions"][1]["message"] = said
    deployment, replica_set, pod = staging.workload("api", status, containers=[app, sidecar])
    deployment["status"]["conditions"][0]["message"] = said
    applied = {"kubectl.kubernetes.io/last-applied-configuration": planted("applied")}
    deployment["metadata"]["annotations"] = applied
    # Only an event says what is wrong with this one.
    job = objects.pod("job", "shop", objects.waiting("ContainerCreating"), containers=[app])
    return [
        *(deployment, replica_set, pod, staging.aged(job)),
        objects.warning(pod, "Failed", said),
        objects.warning(deployment, "Long", f"{'x' * 995} {url('cut')}"),
        objects.warning(deployment, "LongAndBare", f"{'y' * 1015} {planted('env-new')}"),
        objects.warning(job, "FailedMount", f"{planted('flag')} is wrong"),
    ]


def log_of(*_):
    key = [BEGIN, MARK * 21 + "a", f"{MARK}a", END]
    clipped = f"{'z' * 16_360} {url('clipped')}"
    return [clipped, f"using {planted('env-new')}", url("log"), *key, "listening on :80"]


def assert_clean(text):
    assert MARK not in text, text[max(0, text.find(MARK) - 200) :][:300]


@pytest.fixture(scope="module")
def fleet():
    with SimulatedFleet() as simulated:
        staging.stock(simulated.add_cluster("eu"), broken())
        healthy = staging.workload("api", objects.running(), containers=[container("old")])
        staging.stock(simulated.add_cluster("us"), healthy)
        yield simulated


@pytest.fixture
def live(fleet, tmp_path):
    return staging.save_kubeconfig(fleet, tmp_path)


@pytest.fixture
def dump(tmp_path):
    (tmp_path / "dump.yaml").write_text(yaml.safe_dump_all(broken()))
    return ["-f", tmp_path / "dump.yaml"]


@pytest.mark.parametrize("source", ["live", "dump"])
@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_prints_a_secret(command, source, request, tmp_path):
    log = tmp_path / "log"
    done = fleettui(*command.split(), *request.getfixturevalue(source), "--log-file", log)
    assert_clean(done.stdout + done.stderr + log.read_text())
    assert "[hidden]" in done.stdout + done.stderr


@pytest.mark.parametrize("output", ["table", "json", "yaml"])
def test_rules_eval_prints_no_secret(dump, output):
    shown = fleettui("rules", "eval", dump[1], "-o", output).stdout
    assert_clean(shown)
    assert "[hidden] refused by postgres://app:[hidden]@db.shop" in shown


def test_a_diff_says_that_a_hidden_value_changed(live):
    lines = fleettui("why", "deploy/api", *live).stdout.splitlines()

    def change(path):
        return next(line for line in lines if f"{path}  " in line).split("  ")[-1]

    assert change("env[DB_PASSWORD].value") == "[hidden] -> [hidden] (a hidden value changed)"
    assert change("env[DB_URL].value").endswith("@db.shop:5432/orders (a hidden value changed)")
    assert change("env[DB_HOST].value") == "old.db.shop -> new.db.shop"
    assert change("env[API_TOKEN]") == '(none) -> {"name": "API_TOKEN", "value": "[hidden]"}'
    assert change("args").endswith('"[hidden]", "--log=new"] (a hidden value changed)')
    assert "run --api-key [hidden]" in change("containers[side]")


@pytest.mark.parametrize("size", [(80, 24), (200, 70)])
def test_the_screen_and_its_copies_show_no_secret(live, size):
    with Terminal(*live, size=size) as screen:
        screen.settles_on("shop/api")
        screen.press("/api", "enter")
        screen.loses("shop/job")
        screen.press("enter")
        screen.sees("Cause:", "[hidden] refused by")
        for key, copied in (("c", "api"), ("C", "kubectl"), ("Y", "Cause:")):
            screen.press(key)
            screen.until(lambda copied=copied: copied in (screen.clipboard or ""))
            assert_clean(screen.clipboard)
            screen.until(
                lambda: "› copied" in screen.prose or f"copied: {screen.clipboard}" in screen.prose
            )
            if "› copied" in screen.prose:
                screen.press("escape")
                screen.loses("› copied")
        for key, shown in (("y", "last-applied-configuration: '[hidden]'"), ("e", "LongAndBare")):
            screen.press(key)
            screen.sees(shown)
            screen.press("pagedown", "pagedown", "escape")
            screen.sees("Cause:")
        assert_clean(screen.output.decode(errors="replace"))


def test_the_log_viewer_shows_no_secret(tmp_path):
    with SimulatedFleet() as simulated:
        cluster = simulated.add_cluster("eu")
        cluster.logs = log_of
        pod = objects.pod("web", status=objects.crashing(), containers=[container("new")])
        cluster.put(staging.aged(pod))
        with Terminal(*staging.save_kubeconfig(simulated, tmp_path)) as screen:
            screen.settles_on("default/web")
            screen.press("l")
            screen.sees("using [hidden]", "app:[hidden]@db.shop", "listening on :80")
            assert_clean(screen.output.decode(errors="replace"))


def test_metrics_and_the_exporters_log_hold_no_secret(live, tmp_path):
    config = yaml.safe_load(live[1].read_text())
    config["contexts"][0]["name"] = url("context")
    live[1].write_text(yaml.safe_dump(config))
    with Exporter(*live, "--metrics-all-objects") as exporter:
        metrics = exporter.ready().get("/metrics")[1]
        assert "app:[hidden]@db.shop" in metrics
        assert_clean(metrics + exporter.output)


def test_a_published_report_holds_no_secret(live, planes):
    [hub] = planes.start("secrets")
    hub.kubectl("apply", "-f", "-", input=fleettui("manifests", "crds").stdout)
    hub.kubectl("wait", "--for=condition=Established", "crd", "--all")
    config, more = (yaml.safe_load(path.read_text()) for path in (hub.kubeconfig, live[1]))
    for section in ("clusters", "users", "contexts"):
        config[section] += more[section]
    live[1].write_text(yaml.safe_dump(config))

    def reports():
        text = json.dumps(hub.list("fleettui.io/v1alpha1", "ResourceHealthReport"))
        return text if "refused by" in text and "is wrong" in text else ""

    with Exporter(*live, "--management=secrets", "--publish-reports") as exporter:
        assert_clean(exporter.until(reports) + exporter.output)
    hub.stop()


def test_a_crash_prints_no_secret(dump):
    setup = (
        "import fleettui.outputs.formats as formats\n"
        f"def fail(*_): raise RuntimeError({url('crash')!r})\n"
        "formats.serialize = fail"
    )
    command = [*command_after(setup), "report", "-o", "json", *dump]
    stderr = subprocess.run(command, capture_output=True, text=True, timeout=90).stderr
    assert "RuntimeError: postgres://app:[hidden]@" in stderr
    assert_clean(stderr)
