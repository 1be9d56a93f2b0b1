"""An operator's failed run is a problem until a later one has done the same work."""

import json

import pytest

from tests.support import objects
from tests.support.command import fleettui
from tests.support.objects import condition
from tests.support.staging import aged, owned_by, resource

ARGO, KNATIVE = "argoproj.io/v1alpha1", "serving.knative.dev/v1"
ENDED = objects.pod_status("Failed", {"terminated": {"exitCode": 1, "reason": "Error"}})


@pytest.fixture
def statuses(tmp_path):
    def judge(*saved):
        dump = tmp_path / "dump.json"
        dump.write_text(json.dumps(saved))
        [item] = json.loads(fleettui("report", "-o", "json", "-f", dump).stdout)["items"]
        return {e["resource"]["name"]: e["status"] for e in item["status"]["resourceStatuses"]}

    return judge


def run(api_version, kind, name, age, status, owner=None, spec=None, **metadata):
    obj = aged(resource(api_version, kind, name, spec=spec or {}, status=status), age, **metadata)
    return owned_by(obj, owner) if owner else obj


def ready(status):
    return {"conditions": [condition("Ready", status)]}


def test_a_backup_is_made_up_for_only_by_a_later_one_of_its_schedule(statuses):
    def backup(name, age, phase, schedule=None):
        labels = {"velero.io/schedule-name": schedule} if schedule else {}
        return run("velero.io/v1", "Backup", name, age, {"phase": phase}, labels=labels)

    found = statuses(
        backup("first", 900, "Failed", "daily"),
        backup("second", 600, "Completed", "daily"),
        backup("third", 300, "PartiallyFailed", "daily"),
        backup("running", 10, "InProgress", "daily"),
        backup("weekly", 900, "Failed", "weekly"),
        backup("by-hand", 900, "Failed"),
        backup("by-hand-again", 600, "Completed"),
    )
    failed = [found[name] for name in ("first", "third", "weekly", "by-hand")]
    assert failed == ["Suspended", "Degraded", "Degraded", "Degraded"]


def test_a_database_backup_is_made_up_for_by_one_of_its_cluster_and_method(statuses):
    def backup(name, age, phase, cluster, **spec):
        spec |= {"cluster": {"name": cluster}}
        return run("postgresql.cnpg.io/v1", "Backup", name, age, {"phase": phase}, spec=spec)

    found = statuses(
        backup("same", 900, "failed", "orders"),
        backup("other-cluster", 900, "failed", "users"),
        backup("other-method", 900, "failed", "orders", method="volumeSnapshot"),
        backup("later", 600, "completed", "orders"),
    )
    failed = [found[name] for name in ("same", "other-cluster", "other-method")]
    assert failed == ["Suspended", "Degraded", "Degraded"]


def test_a_failed_revision_counts_while_it_gets_traffic(statuses):
    owner = run(KNATIVE, "Configuration", "api", 3000, ready("True"))

    def revision(name, age, status, routing):
        labels = {"serving.knative.dev/routingState": routing}
        return run(KNATIVE, "Revision", name, age, ready(status), owner, labels=labels)

    found = statuses(
        owner,
        revision("retired", 900, "False", "reserve"),
        revision("serving", 800, "False", "active"),
        revision("newest", 600, "True", "active"),
    )
    assert (found["retired"], found["serving"]) == ("Suspended", "Degraded")


def test_the_analysis_that_aborted_a_rollout_still_counts(statuses):
    owner = run(ARGO, "Rollout", "web", 3000, {"phase": "Degraded", "currentPodHash": "new"})

    def analysis(name, age, phase, revision):
        labels = {"rollouts-pod-template-hash": revision}
        return run(ARGO, "AnalysisRun", name, age, {"phase": phase}, owner, labels=labels)

    found = statuses(
        owner,
        analysis("earlier", 2000, "Failed", "old"),
        analysis("background", 900, "Failed", "new"),
        analysis("step", 600, "Successful", "new"),
    )
    assert (found["earlier"], found["background"]) == ("Suspended", "Degraded")


def test_the_failed_pods_of_a_workflow_are_over_when_it_is(statuses):
    owner = run(ARGO, "CronWorkflow", "export", 3000, {"phase": "Active"})
    saved = [owner]
    for name, age, phase in (
        ("old", 900, "Failed"),
        ("retried", 600, "Succeeded"),
        ("new", 300, "Failed"),
    ):
        workflow = run(ARGO, "Workflow", name, age, {"phase": phase}, owner)
        saved += [workflow, owned_by(objects.pod(f"{name}-pod", "shop", ENDED), workflow)]
    found = statuses(*saved)
    assert {name for name, status in found.items() if status == "Degraded"} == {"new", "new-pod"}
