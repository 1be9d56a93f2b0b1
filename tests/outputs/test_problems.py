"""`fleettui problems`, `--now`, and that every output tells the same story."""

import json
import re
import shutil
import time
from pathlib import Path

import pytest
import yaml

from fleettui.demo.server import SimulatedFleet
from fleettui.model.reasons import Reason
from fleettui.model.times import format_instant, parse_instant
from tests.diagnosis.test_causes import STAGED
from tests.support import objects, staging
from tests.support.command import fleettui, report
from tests.support.exporter import Exporter
from tests.support.objects import ago, condition, crashing, running
from tests.support.scraping import scrape, values
from tests.support.staging import resource, workload
from tests.support.sveltos import validation
from tests.support.terminal import Terminal

ROOT = Path(__file__).parents[2]
FIELDS = "id status impact reason summary culprit affected clusters since evidence next"


def problems(*arguments, code=0):
    done = fleettui("problems", "-o", "json", *arguments)
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


def flat(*groups):
    return [obj for group in groups for obj in (group if isinstance(group, list) else [group])]


@pytest.fixture
def saved(tmp_path):
    def save(*groups):
        (tmp_path / "dump.json").write_text(json.dumps(flat(*groups)))
        return ["-f", tmp_path / "dump.json"]

    return save


def recovered_from_oom():
    """Ready again, a minute after its kill."""
    run = {"exitCode": 137, "reason": "OOMKilled", "startedAt": ago(900), "finishedAt": ago(60)}
    state = {"running": {"startedAt": ago(55)}}
    return objects.pod_status("Running", state, ready=True, restarts=1, last={"terminated": run})


def test_a_problem_has_the_documented_fields(saved):
    app = {"name": "app", "image": "cart:1", "resources": {"limits": {"memory": "256Mi"}}}
    group = workload("cart", *[crashing(137, "OOMKilled")] * 3, containers=[app])
    options = saved(group, staging.service("cart", *group[2:]))
    document = problems(*options)
    [found] = document["problems"]
    cart = {
        "cluster": "files",
        "group": "apps",
        "kind": "Deployment",
        "namespace": "shop",
        "name": "cart",
    }
    assert list(found) == FIELDS.split()
    assert (found["status"], found["impact"], found["reason"]) == (
        "Degraded",
        "Down",
        "OutOfMemory",
    )
    assert found["summary"] == "container app crash-loops, OOM-killed at its 256Mi limit"
    assert (found["culprit"], found["clusters"]) == (cart, ["files"])
    service = cart | {"group": "", "kind": "Service", "ready": None, "desired": None}
    assert found["affected"] == [cart | {"ready": 0, "desired": 3}, service]
    assert {"source": "spec", "text": "memory limit 256Mi"} in found["evidence"]
    assert "memory limit" in found["next"]
    assert document["clusters"] == [{"name": "files", "state": "Live", "message": ""}]
    assert {each["check"] for each in document["notChecked"]} == {
        "events",
        "leases",
        "nodes",
        "persistentvolumeclaims",
        "persistentvolumes",
        "resourcequotas",
        "serviceaccounts",
    }
    assert yaml.safe_load(fleettui("problems", "-o", "yaml", *options).stdout) == document
    row = fleettui("problems", *options).stdout.splitlines()[1].split()
    assert row[:6] == ["Down", "Degraded", "deploy", "shop/cart", "files", "0/3"]


def test_problems_rank_by_impact_and_then_by_reach(saved):
    autoscaler = resource("autoscaling/v2", "HorizontalPodAutoscaler", "blind", spec={})
    autoscaler["status"] = {
        "conditions": [condition("ScalingActive", "False", reason="InvalidSelector")]
    }
    fronted = workload("fronted", crashing())
    options = saved(
        autoscaler,
        workload("limping", running(), crashing()),
        objects.pod("lost", status={"phase": "Unknown"}),
        workload("down", crashing()),
        fronted,
        staging.service("fronted", fronted[2]),
    )
    ranked = [(each["impact"], each["culprit"]["name"]) for each in problems(*options)["problems"]]
    assert ranked == [
        ("Down", "fronted"),
        ("Down", "down"),
        ("Unknown", "lost"),
        ("Impaired", "limping"),
        ("AtRisk", "blind"),
    ]


def test_a_healthy_cluster_says_what_was_checked_and_what_was_not(saved):
    options = saved(workload("web", running()))
    assert problems(*options)["problems"] == []
    text = fleettui("problems", *options).stdout
    assert text.startswith("No problems. Checked 3 objects in 1 cluster")
    assert "the files have no Node objects" in text


def test_a_long_message_is_cut_in_the_summary_and_kept_in_the_evidence(saved):
    said = f"rpc error: code = Unknown desc = no such bucket {'x' * 300}"
    status = {"conditions": [condition("Ready", "False", reason="Failed", message=said)]}
    [found] = problems(*saved(resource("example.test/v1", "Bucket", "b", status=status)))[
        "problems"
    ]
    assert (len(found["summary"]), found["summary"][:15]) == (120, "no such bucket ")
    assert said in found["evidence"][0]["text"]


def test_a_crash_loop_keeps_its_id_through_its_moments_and_its_pods(saved):
    run = {"exitCode": 1, "reason": "Error", "startedAt": ago(40), "finishedAt": ago(30)}
    last = {"restarts": 6, "last": {"terminated": run}}
    moments = [
        [crashing()],
        [objects.pod_status("Running", {"terminated": run}, **last)],
        [objects.pod_status("Running", {"running": {"startedAt": ago(5)}}, **last)],
        [running(), crashing(2), crashing(3)],
    ]
    found = [problems(*saved(workload("api", *moment)))["problems"] for moment in moments]
    assert len({each["id"] for [each] in found}) == 1
    [other] = problems(*saved(workload("api", crashing(137, "OOMKilled"))))["problems"]
    assert other["id"] != found[0][0]["id"]


def test_rewording_every_message_changes_no_grouping_and_no_id(saved, tmp_path):
    """The built-in rules are copied, and wrapped so that each says something new every time."""
    tree = tmp_path / "rules"
    for group in ("core", "apps", "batch", "autoscaling", "lib"):
        shutil.copytree(ROOT / "rules" / group, tree / group)
    for script in tree.glob("*/*/health.lua"):
        script.write_text(
            f"local verdict = (function()\n{script.read_text()}\nend)()\n"
            'if verdict then verdict.message = "über: " .. field("metadata.name") end\n'
            "return verdict\n"
        )
    stranded = workload("stranded", running(), nodeName="dead")
    options = saved(*STAGED, objects.node("dead", "Unknown"), stranded)
    before, after = (problems(*options, *more)["problems"] for more in ([], ["--rules", tree]))

    def grouping(found):
        return {each["id"]: (each["reason"], each["culprit"], each["affected"]) for each in found}

    assert len(before) > 12
    assert grouping(before) == grouping(after)
    assert any("über" in each["summary"] for each in after)


def test_a_rules_reason_names_the_problem(saved, tmp_path):
    (script := tmp_path / "rules/example.test/Widget/health.lua").parent.mkdir(parents=True)
    script.write_text('return {status = "Degraded", message = "any", reason = obj.spec.why}')
    found = []
    for why in ("GasketLeaks", "BeltSlips"):
        widget = resource("example.test/v1", "Widget", "w", spec={"why": why})
        found += problems(*saved(widget), "--rules", tmp_path / "rules")["problems"]
    assert [each["reason"] for each in found] == ["GasketLeaks", "BeltSlips"]
    assert found[0]["id"] != found[1]["id"]


def test_a_problem_has_the_status_and_the_age_of_the_object_that_it_names(saved, tmp_path):
    rule = validation("tagged", "false", resourceSelector={"version": "v1", "kind": "Pod"})
    rule["spec"]["namespace"] = "strict"
    (tmp_path / "rule.json").write_text(json.dumps(rule))
    strict = workload("tidy", running(), running())
    for obj in strict:
        obj["metadata"]["namespace"] = "strict"
    options = saved(*STAGED, workload("hungry", running(), recovered_from_oom()), strict)
    options += ["--rules", tmp_path / "rule.json", "--now", format_instant(time.time())]
    entries = {
        (e["resource"]["kind"], e["resource"]["name"]): (e["status"], e.get("since"))
        for e in report(*options)["files"]["status"]["resourceStatuses"]
    }
    # A quota has no verdict, and takes those of the workload that it refuses.
    entries["ResourceQuota", "small"] = entries["StatefulSet", "ledger"]
    named = {
        (p["culprit"]["kind"], p["culprit"]["name"]): p for p in problems(*options)["problems"]
    }
    assert {key: (p["status"], p["since"]) for key, p in named.items()} == {
        key: entries[key] for key in named
    }
    assert named["Deployment", "hungry"]["impact"] == "Impaired"
    # A team's rule on pods leaves their workload Healthy, so the one row names a pod.
    assert [name for kind, name in named if "tidy" in name] == ["tidy-7d9-0"]
    assert entries["Deployment", "tidy"][0] == "Healthy"


def test_an_object_has_one_age_on_every_screen():
    with Terminal("--demo", "--context", "prod-ap", size=(160, 40)) as screen:
        screen.settles_on("sts data/kafka")
        age = re.search(r" 2/3 (\d+m) ", screen.row("sts data/kafka"))[1]
        screen.press("2/kind:sts kafka", "enter")
        screen.sees_row("Degraded", "kafka 2/3", f" {age} ")
        screen.press("enter")
        screen.sees(f"in prod-ap, for {age}")


def test_now_fixes_the_time_of_every_command_that_reads_files(saved):
    options = saved(workload("api", running(), recovered_from_oom()))
    soon, later = (["--now", format_instant(time.time() + wait)] for wait in (120, 3600))
    assert [len(problems(*options, *now)["problems"]) for now in (soon, later)] == [1, 0]
    assert [fleettui("gate", *options, *now).returncode for now in (soon, later)] == [1, 0]
    assert "for 3m" in fleettui("why", "deploy/api", *options, *soon).stdout
    assert report(*options, *later)["files"]["status"]["lastEvaluationTime"] == later[1]
    with Terminal(*options, *soon) as screen:
        screen.sees_row("deploy shop/api", " 3m ")


def test_now_saved_is_the_newest_time_that_is_no_deadline(saved):
    then = parse_instant("2020-05-01T03:00:00Z")
    pod = objects.pod("web", status={"phase": "Pending"})
    pod["metadata"] |= {"creationTimestamp": format_instant(then - 20)}
    ending = objects.pod("old", status={"phase": "Running"})
    ending["metadata"] |= {
        "deletionTimestamp": format_instant(then + 30),
        "deletionGracePeriodSeconds": 30,
    }
    far = format_instant(then + 86400)
    certificate = {
        "apiVersion": "example.test/v1",
        "kind": "Certificate",
        "metadata": {"name": "c"},
    }
    certificate["status"] = {
        "notAfter": far,
        "renewalTime": far,
        "expiredAt": far,
        "nextRunTime": far,
    }
    options = [*saved(pod, ending, certificate), "--now", "saved"]
    assert report(*options)["files"]["status"]["lastEvaluationTime"] == format_instant(then)
    assert problems(*options)["problems"] == []
    assert problems(*options[:2])["problems"] != []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--now", "yesterday"], "'yesterday' is not a time"),
        (["--now", "saved"], "nothing in the files tells when they were saved"),
    ],
)
def test_a_bad_now_is_refused(saved, arguments, said):
    done = fleettui("problems", *saved(objects.pod("web", status={"phase": "Pending"})), *arguments)
    assert (done.returncode, done.stdout, said in done.stderr) == (2, "", True)


def test_now_is_refused_for_live_clusters():
    done = fleettui("problems", "--demo", "--now", "saved")
    assert (done.returncode, "pass -f" in done.stderr) == (2, True)


@pytest.fixture
def fleet():
    with SimulatedFleet() as simulated:
        for name in ("eu", "us"):
            staging.stock(simulated.add_cluster(name), workload("api", crashing()))
        yield simulated


def test_what_cannot_be_read_is_a_problem_or_is_not_checked(fleet, tmp_path):
    options = staging.save_kubeconfig(fleet, tmp_path)
    fleet.clusters["eu"].fail("events", 403)
    document = problems(*options)
    [folded] = document["problems"]
    assert (sorted(folded["clusters"]), len(folded["affected"])) == (["eu", "us"], 2)
    assert [each["state"] for each in document["clusters"]] == ["Live", "Live"]
    why = "listing Event objects is forbidden"
    assert {"cluster": "eu", "check": "events", "why": why} in document["notChecked"]

    fleet.clusters["us"].outage("down")
    api, lost = problems(*options, code=3)["problems"]
    assert (api["id"], api["clusters"]) == (folded["id"], ["eu"])
    assert (lost["impact"], lost["reason"]) == ("Unknown", "ClusterUnreachable")
    assert (lost["culprit"]["kind"], lost["culprit"]["name"]) == ("Cluster", "us")


def test_each_problem_has_a_series_within_the_bound(fleet, tmp_path):
    options = staging.save_kubeconfig(fleet, tmp_path)
    staging.stock(fleet.clusters["us"], workload("web", running(), crashing()))
    api, _ = problems(*options)["problems"]
    labels = {"id": api["id"], "impact": "Down", "reason": "ContainerCrashed"}
    labels |= {"kind": "Deployment", "namespace": "shop", "name": "api"}
    with Exporter(*options, "--metrics-max-objects=2") as exporter:
        exporter.until(lambda: values(scrape(exporter.port), "fleettui_problem_dropped") == [1])
        series = scrape(exporter.port)
    assert values(series, "fleettui_problem") == [1, 1]
    assert [values(series, "fleettui_problem", cluster=c, **labels) for c in ("eu", "us")] == [
        [1],
        [1],
    ]


def test_the_docs_list_every_reason():
    listed = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/diagnosis.md").read_text(), re.MULTILINE)
    assert set(Reason) <= set(listed)


def test_an_outage_is_down_whatever_else_is_wrong_with_its_pods(saved, tmp_path):
    held = workload("held", running(ready=False))
    held[2]["metadata"] |= {"deletionTimestamp": ago(3600), "finalizers": ["example.test/hold"]}
    [found] = problems(*saved(held))["problems"]
    assert (found["impact"], found["reason"]) == ("Down", "DeletionBlocked")

    short = workload("short", running(), running())
    for owner in short[:2]:
        owner["status"] |= {"readyReplicas": 0, "availableReplicas": 0}
    short[0]["status"]["conditions"].append(condition("Available", "False"))
    rule = validation("labelled", "false", resourceSelector={"version": "v1", "kind": "Pod"})
    (tmp_path / "rule.yaml").write_text(json.dumps(rule))
    found = problems(*saved(short), "--rules", tmp_path / "rule.yaml")["problems"]
    assert [(each["impact"], each["reason"]) for each in found] == [
        ("Down", "PodsUnavailable"),
        ("Impaired", "RuleViolated"),
    ]


@pytest.mark.parametrize("command", ["problems", "why"])
def test_a_password_that_a_probe_repeats_is_hidden_in_the_cause(saved, command):
    env = [{"name": "DB_PASSWORD", "value": "Plum7Orchard42"}]
    group = workload("api", running(ready=False), containers=[{"name": "app", "env": env}])
    event = objects.warning(group[2], "Unhealthy", "Readiness probe failed: Plum7Orchard42 refused")
    arguments = ["deploy/api"] if command == "why" else ["-o", "json"]
    text = fleettui(command, *arguments, *saved(group, event)).stdout
    assert "Plum7" not in text
    assert "readiness probe of app fails: [hidden] refused" in text
