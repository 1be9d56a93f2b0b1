"""Failures that show only by the clock: certificates, overdue runs, sidecars and restarts."""

import json
import time

import pytest

from fleettui.model.objects import GroupVersionKind
from fleettui.sources.files import FileSource
from fleettui.sources.settings import Settings
from tests.diagnosis.test_look_alikes import ENDED, job, pod_of
from tests.support import objects
from tests.support.command import fleettui
from tests.support.monitoring import ScriptedSource, catch_up, monitor_over
from tests.support.objects import ago, condition, running, warning
from tests.support.staging import aged, owned_by, resource, workload

HOUR, DAY = 3600, 86400
SERVING, CLIENT = "kubernetes.io/kubelet-serving", "kubernetes.io/kube-apiserver-client-kubelet"


@pytest.fixture
def dump(tmp_path):
    def save(*items):
        path = tmp_path / "dump.json"
        path.write_text(json.dumps(items))
        return path

    return save


@pytest.fixture
def problems(dump):
    return lambda *items: monitor_over(FileSource([dump(*items)], Settings())).fleet.problems


@pytest.fixture
def gate(dump):
    return lambda *items: fleettui("gate", "-f", dump(*items)).returncode


def told(problem):
    return "\n".join(each.text for each in problem.evidence)


def certificate(expires_in, *conditions):
    status = {"notAfter": ago(-expires_in), "renewalTime": ago(30 * DAY - expires_in)}
    status["conditions"] = [condition("Ready", "True"), *conditions]
    return resource("cert-manager.io/v1", "Certificate", "web", spec={}, status=status)


def cron_job(last, succeeded, *active, **spec):
    status = {"lastScheduleTime": ago(last), "lastSuccessfulTime": ago(succeeded)}
    status["active"] = [{"name": name} for name in active]
    spec["schedule"] = "@every 1h"
    return aged(resource("batch/v1", "CronJob", "sync", spec=spec, status=status), 9 * DAY)


def half_done(since, *template):
    """A Job, and its pod, in which `app` has completed and `agent` runs."""
    owner = job("sync-2", since + 60, active=1)
    owner["spec"]["template"]["spec"] = {"containers": [{"name": name} for name in template]}
    ended = {"terminated": {"exitCode": 0, "finishedAt": ago(since)}}
    status = objects.pod_status("Running", ended)
    status["containerStatuses"].append({"name": "agent", "ready": True, "state": {"running": {}}})
    pod = pod_of(owner, "sync-2-a", status, since + 60)
    pod["spec"]["restartPolicy"] = "Never"
    return owner, pod


def restarted(count, age, lasted, since, code=1, reason="Error"):
    run = {"exitCode": code, "reason": reason}
    run |= {"startedAt": ago(since + lasted), "finishedAt": ago(since)}
    state = {"running": {"startedAt": ago(since)}}
    status = objects.pod_status(
        "Running", state, ready=True, restarts=count, last={"terminated": run}
    )
    return status | {"startTime": ago(age)}


def request(user, age, signer=SERVING, *answers):
    spec = {"username": f"system:{user}", "signerName": signer}
    status = {"conditions": [condition(answer, "True") for answer in answers]}
    name = f"csr-{user.rpartition(':')[2]}-{age}"
    kind = "certificates.k8s.io/v1", "CertificateSigningRequest"
    return aged(resource(*kind, name, "", spec=spec, status=status), age)


def test_an_overdue_renewal_is_a_risk_and_an_expiry_a_failure(problems, gate):
    assert not problems(certificate(40 * DAY))
    [risk] = problems(certificate(5 * DAY))
    assert (risk.impact, risk.reason) == ("AtRisk", "CertificateExpiresSoon")
    assert [gate(certificate(5 * DAY)), gate(certificate(-60))] == [0, 1]


def test_an_expired_certificate_is_one_row_with_what_holds_up_its_renewal(problems):
    expired = certificate(-HOUR, condition("Issuing", "True"))
    failed = condition("Ready", "False", reason="Failed", message="vault is sealed")
    asked = resource("cert-manager.io/v1", "CertificateRequest", "web-2")
    [problem] = problems(expired, owned_by(asked | {"status": {"conditions": [failed]}}, expired))
    assert problem.reason == "CertificateExpired"
    assert problem.summary.startswith("expired at ")
    assert problem.summary.endswith("vault is sealed")


def test_missed_runs_are_not_put_down_to_an_old_failure(problems):
    schedule = cron_job(5 * HOUR, 6 * HOUR - 60, startingDeadlineSeconds=5)
    failed = owned_by(job("sync-1", 5 * HOUR, "Failed", 5 * HOUR), schedule)
    [problem] = problems(schedule, failed, warning(schedule, "MissSchedule", "Missed its time"))
    assert problem.reason == "CronJobMissedRuns"
    assert "Missed its time" in told(problem)
    assert problem.next_step.startswith("raise startingDeadlineSeconds")


def edited(schedule, since, *fields):
    owned = {"f:spec": {f"f:{name}": {} for name in fields}}
    return aged(schedule, 9 * DAY, managedFields=[{"time": ago(since), "fieldsV1": owned}])


def test_runs_that_a_suspension_skipped_were_not_missed(gate, problems):
    def idle():
        return cron_job(2 * DAY, 2 * DAY - 60, startingDeadlineSeconds=60)

    assert gate(edited(idle(), 20, "suspend")) == 0
    assert not problems(edited(idle(), 20, "schedule"))
    assert not problems(edited(cron_job(600, 2 * DAY, "sync-9"), 20, "suspend"))
    assert not problems(cron_job(2 * DAY, 60, startingDeadlineSeconds=60))
    for schedule in (
        edited(idle(), 2 * HOUR, "suspend"),
        edited(idle(), 20, "suspend", "jobTemplate"),
        edited(idle(), 20, "failedJobsHistoryLimit"),
    ):
        assert [each.reason for each in problems(schedule)] == ["CronJobMissedRuns"]
    assert problems(edited(cron_job(600, 2 * DAY), 20, "suspend"))


@pytest.mark.parametrize("fault", ["MountPointIsReadOnly", "DiskFull", "RAIDDegraded"])
def test_a_node_condition_that_is_named_for_a_fault(problems, fault):
    for status, expected in (("True", ["NodeUnhealthy"]), ("False", [])):
        node = aged(objects.node("a"))
        node["status"]["conditions"].append(condition(fault, status))
        assert [each.reason for each in problems(node)] == expected


def test_a_quota_that_refuses_the_job_is_the_culprit(problems):
    schedule = cron_job(5 * HOUR, 5 * HOUR - 60)
    amounts = ", ".join(
        f"{word}: count/jobs.batch={count}"
        for word, count in (("requested", 1), ("used", 4), ("limited", 4))
    )
    said = f'Error creating job: jobs.batch "sync-9" is forbidden: exceeded quota: jobs, {amounts}'
    [problem] = problems(schedule, warning(schedule, "FailedCreate", said))
    assert (problem.reason, problem.culprit.name) == ("QuotaExceeded", "jobs")


def test_a_hung_job_blocks_and_its_own_cause_comes_first(problems):
    schedule = cron_job(3 * HOUR, 4 * HOUR - 60, "sync-2", concurrencyPolicy="Forbid")
    hung = owned_by(job("sync-2", 3 * HOUR, active=1, ready=1), schedule)
    [problem] = problems(schedule, hung, pod_of(hung, "sync-2-a", running(), 3 * HOUR))
    assert problem.reason == "CronJobBlocked"
    assert "concurrencyPolicy Forbid" in told(problem)
    held, pod = half_done(2 * HOUR, "app")
    [problem] = problems(schedule, owned_by(held, schedule), pod)
    assert (problem.reason, problem.culprit.name) == ("JobHeldBySidecar", "sync")


def test_an_injected_container_is_a_sidecar_and_a_second_worker_is_not(problems):
    [problem] = problems(*half_done(400, "app"))
    assert problem.summary.startswith("sidecar agent keeps the Job from ending")
    assert not problems(*half_done(60, "app"))
    assert not problems(*half_done(400, "app", "agent"))


def test_a_scheduled_run_that_goes_well_holds_no_gate(gate):
    schedule = cron_job(300, HOUR, "sync-2")
    run = job("sync-2", 300, active=1, ready=1, failed=1)
    pods = pod_of(run, "sync-2-a", ENDED, 200), pod_of(run, "sync-2-b", running(), 100)
    assert gate(run, *pods) == 1  # a deployment may be waiting for a Job of its own
    assert gate(schedule, owned_by(run, schedule), *pods) == 0
    run["metadata"]["annotations"] = {"cronjob.kubernetes.io/instantiate": "manual"}
    assert gate(schedule, run, *pods) == 1


def test_a_run_repeated_by_hand_makes_up_for_a_failure(gate):
    schedule = cron_job(900, HOUR + 800)
    failed = owned_by(job("sync-1", 900, "Failed", 800), schedule)
    earlier, later = (owned_by(job("again", age, "Complete", 100), schedule) for age in (950, 300))
    assert [gate(schedule, failed, earlier), gate(schedule, failed, later)] == [1, 0]


def test_pods_that_restart_often_are_one_risk(problems, gate):
    status = restarted(60, DAY, 1500, 600, 137, "OOMKilled")
    group = workload("api", status, status)
    [problem] = problems(*group)
    assert (problem.impact, problem.reason) == ("AtRisk", "RestartsOften")
    assert problem.summary.startswith("container app restarted 60 times in 23h50m, last OOM-killed")
    assert gate(*group) == 0


@pytest.mark.parametrize(
    "status",
    [
        pytest.param(restarted(6, 1500, 2, 1200), id="crashed until its database was up"),
        pytest.param(restarted(60, 3 * DAY, 1500, 5 * HOUR), id="has recovered"),
        pytest.param(restarted(12, 300 * DAY, 20 * DAY, 600), id="is old"),
        pytest.param(restarted(48, 2 * DAY, HOUR, 600, 0, "Completed"), id="ends on purpose"),
        pytest.param(restarted(12, DAY, HOUR, 600, 255, "Unknown"), id="its node restarted"),
    ],
)
def test_other_restarts_are_no_risk(problems, status):
    assert not problems(*workload("api", status))


def test_a_clean_exit_counts_where_a_probe_asked_for_it(problems):
    group = workload("api", restarted(48, 2 * DAY, HOUR, 900, 0, "Completed"))
    [problem] = problems(*group, warning(group[2], "Unhealthy", "Liveness probe failed: timeout"))
    assert problem.summary.endswith("likely by its liveness probe")


def test_unapproved_requests_are_one_row(problems):
    asked = [request(f"node:{name}", age) for name in "ab" for age in (1900, 1000, 100)]
    [problem] = problems(*map(objects.node, "abc"), *asked)
    assert (problem.impact, problem.reason) == ("AtRisk", "KubeletCertificateUnapproved")
    assert "6 certificate requests of 2 kubelets" in problem.summary
    assert [each.key.name for each in problem.affected] == ["a", "b"]
    [problem] = problems(objects.node("a"), request("bootstrap:k3x9", 900, CLIENT))
    assert problem.summary.endswith("new nodes cannot join")


@pytest.mark.parametrize(
    "asked",
    [
        pytest.param([request("node:a", 60)], id="new"),
        pytest.param([request("node:gone", 900)], id="its node is gone"),
        pytest.param([request("node:a", 900, "example.test/mesh")], id="another signer"),
        pytest.param(
            [request("node:a", 1800), request("node:a", 900, SERVING, "Approved")], id="made up for"
        ),
    ],
)
def test_other_requests_are_no_risk(problems, asked):
    assert not problems(objects.node("a"), *asked)


@pytest.mark.parametrize(
    ("build", "seen"),
    [
        (
            lambda: [certificate(30 * DAY + 60)],
            {0: [], HOUR: ["CertificateExpiresSoon"], 31 * DAY: ["CertificateExpired"]},
        ),
        (lambda: [cron_job(60, 30)], {0: [], HOUR: [], HOUR + 300: ["CronJobMissedRuns"]}),
        (lambda: half_done(10, "app"), {0: [], 300: ["JobHeldBySidecar"]}),
        (
            lambda: [objects.node("a"), request("node:a", 10)],
            {0: [], 600: ["KubeletCertificateUnapproved"]},
        ),
        (
            lambda: workload("api", restarted(60, DAY, 1500, 600)),
            {0: ["RestartsOften"], 2 * HOUR: []},
        ),
    ],
)
async def test_time_alone_changes_the_rows(build, seen):
    items, start = build(), time.time()
    now = [start]
    source = ScriptedSource("prod", kinds=list(map(GroupVersionKind.of, items)))
    monitor = monitor_over(source, clock=lambda: now[0])
    source.put("prod", *items)
    for elapsed, reasons in seen.items():
        now[0] = start + elapsed
        await source.recheck()
        catch_up(monitor)
        assert [problem.reason for problem in monitor.fleet.problems] == reasons
