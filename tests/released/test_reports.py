"""Reports, CRDs and the reading role, between the released version and today's."""

import json
import re
from datetime import UTC, datetime

import pytest
import yaml

from tests.released import scene
from tests.released.program import FILES, output_of
from tests.support import objects
from tests.support.command import entry, fleettui, report
from tests.support.exporter import Exporter
from tests.support.installing import install, install_crds
from tests.support.reports import grant, kubeconfig_of, published, state
from tests.support.terminal import Terminal

_INSTANT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
CULPRITS = {("Deployment", "api"), ("Node", "worker")}


@pytest.fixture(scope="module")
def _prod(planes):
    [server] = planes.start("prod")
    install(server, scene.reported())
    yield server
    server.stop()


@pytest.fixture
def prod(_prod):
    """A real cluster with a crashing Deployment, a dead node, the released CRDs and no report."""
    _prod.kubectl("delete", "crd", "--all")
    install_crds(_prod, (FILES / "crds.yaml").read_text())
    return _prod


def upgrade_crds(server):
    install_crds(server, fleettui("manifests", "crds").stdout)


def released_report():
    """With all of its times moved alike, so that it was written just now."""
    text = (FILES / "report.yaml").read_text()
    written = datetime.fromisoformat(yaml.safe_load(text)["status"]["lastEvaluationTime"])
    passed = datetime.now(UTC) - written
    moved = _INSTANT.sub(lambda m: f"{datetime.fromisoformat(m[0]) + passed:%Y-%m-%dT%XZ}", text)
    saved = yaml.safe_load(moved)
    for set_by_the_server in ("creationTimestamp", "generation", "resourceVersion", "uid"):
        del saved["metadata"][set_by_the_server]
    return saved


def from_reports(server):
    return "--kubeconfig", server.kubeconfig, "--from-reports"


def publishing(server):
    return Exporter("--kubeconfig", server.kubeconfig, "--publish-reports", "--report-heartbeat=2s")


def status(server):
    """Of the published report, once it says Live."""
    found = published(server).get("kubeconfig--prod")
    return found["status"] if found and state(found) == "Live" else {}


def problems(*arguments):
    done = fleettui("problems", "-o", "json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


def culprits(answer):
    return {(each["culprit"]["kind"], each["culprit"]["name"]) for each in answer["problems"]}


def says_derived(answer):
    return ("prod", "problems") in {(gap["cluster"], gap["check"]) for gap in answer["notChecked"]}


def assert_rows_are_derived(server):
    answer, warnings = problems(*from_reports(server))
    assert (culprits(answer), len(answer["problems"])) == (CULPRITS, 2)
    assert [(each["name"], each["state"]) for each in answer["clusters"]] == [("prod", "Live")]
    assert says_derived(answer)
    assert [line for line in warnings.splitlines() if "prod" in line and "problems" in line]


def assert_has_the_verdicts(item):
    assert state(item) == "Live"
    named = ("Deployment", "api"), ("Node", "worker"), ("Deployment", "web")
    assert [entry(item, *each)["status"] for each in named] == ["Degraded", "Degraded", "Healthy"]


@pytest.mark.parametrize("upgraded", [False, True], ids=["released CRDs", "today's CRDs"])
def test_the_released_report_opens(prod, upgraded):
    saved = released_report()
    prod.apply(saved)
    if upgraded:
        upgrade_crds(prod)
    seen = report(*from_reports(prod))["prod"]
    assert_has_the_verdicts(seen)
    assert seen["status"]["summary"] == saved["status"]["summary"]
    with Terminal(*from_reports(prod), size=(160, 45)) as screen:
        screen.sees("shop/api", "worker", " of 2 ")


def test_problems_are_derived_from_the_released_report(prod):
    prod.apply(released_report())
    assert_rows_are_derived(prod)


def test_under_the_released_crds_a_report_is_accepted_and_stays_current(prod):
    late = objects.pod("late", "shop", objects.crashing())
    with publishing(prod) as exporter:
        first = exporter.ready().until(lambda: status(prod))
        exporter.until(lambda: status(prod)["lastEvaluationTime"] > first["lastEvaluationTime"])
        try:
            prod.apply(late)
            exporter.until(lambda: entry({"status": status(prod)}, "Pod", "late"))
        finally:
            prod.delete(late)
        assert exporter.values("report_current") == [1]
        assert "problems" not in status(prod)
        assert_has_the_verdicts(report(*from_reports(prod))["prod"])


def test_problems_are_derived_under_the_released_crds_and_published_after_an_upgrade(prod):
    with publishing(prod) as exporter:
        exporter.ready().until(lambda: status(prod))
        assert_rows_are_derived(prod)

        upgrade_crds(prod)
        heartbeats = set()

        def has_problems():
            now = status(prod)
            heartbeats.add(now.get("lastEvaluationTime"))  # absent while the CRDs change
            assert len(heartbeats) <= 8, "reports go on being written without their problems"
            return now.get("problems")

        def settled():
            # The server answers 429 for a changed CRD until its cache is ready again.
            answer, _ = problems(*from_reports(prod))
            return answer if answer["clusters"][0]["state"] == "Live" else None

        exporter.until(has_problems)
        answer = exporter.until(settled)
    assert culprits(answer) == CULPRITS
    assert not says_derived(answer)


def read_by(released, server):
    text = output_of(released, "report", "-o", "json", *from_reports(server))
    [item] = json.loads(text)["items"]
    return item


def test_the_released_program_reads_today_s_reports(prod, released):
    upgrade_crds(prod)
    with publishing(prod) as exporter:
        written = exporter.ready().until(lambda: status(prod).get("problems") and status(prod))
        seen = read_by(released, prod)
        assert_has_the_verdicts(seen)
        assert (
            seen["status"]["summary"]["degradedResources"]
            == (written["summary"]["degradedResources"])
        )
        with Terminal(*from_reports(prod), size=(160, 45), command=released) as screen:
            screen.sees_row("Degraded", "deploy shop/api", "crash-loops")
            screen.sees_row("Degraded", "node worker", "2 pods in doubt")
            screen.sees("2 problems")


@pytest.fixture
def as_reader(prod, tmp_path):
    grant(prod, "carol", yaml.safe_load((FILES / "rbac.yaml").read_text())["rules"])
    return "--kubeconfig", kubeconfig_of("carol", tmp_path / "config", prod)


def test_the_released_role_is_enough_for_report(as_reader):
    assert_has_the_verdicts(report(*as_reader)["prod"])


def test_the_released_role_is_enough_for_problems(as_reader):
    answer, _ = problems(*as_reader)
    assert [(each["name"], each["state"]) for each in answer["clusters"]] == [("prod", "Live")]
    assert culprits(answer) == CULPRITS
