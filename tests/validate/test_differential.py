"""Our answer against a real API server's strict dry run. `pytest -s` prints the share caught."""

import os
import re
from collections import Counter

import pytest

from fleettui.documents.objects import read_objects
from tests.support.binaries import ROOT, shared_data
from tests.support.control_plane import ApiFailure
from tests.validate.mutations import mutate, sample
from tests.validate.samples import CORPUS, WIDGET_CRD, crd, manifest, stream

SEED = 8
EACH_SORT = int(os.environ.get("FLEETTUI_MUTATIONS", "200"))


def read(*paths):
    return [document.value for document in read_objects(paths)]


@pytest.fixture(scope="module")
def server(planes):
    """One of its own, as other tests' webhooks, quotas and objects would change its answers."""
    [server] = planes.start("differential")
    yield server
    server.stop()


def accepts(server, obj):
    """None where the answer depends on what the cluster holds, such as a namespace."""
    metadata = obj.get("metadata")
    namespace = metadata.get("namespace") if isinstance(metadata, dict) else None
    in_path = namespace if re.fullmatch(r"[-a-z0-9]+", str(namespace)) else "default"
    path = server.path(obj["apiVersion"], obj["kind"], namespace=in_path)
    try:
        server.request("POST", f"{path}?dryRun=All&fieldValidation=Strict", obj)
    except ApiFailure as failure:
        assert failure.status in (400, 404, 409, 422), failure
        return None if failure.status in (404, 409) else False
    except ConnectionError:
        server.request("GET", "/livez")  # a few mistakes make it panic and hang up
        return False
    return True


def compare(server, validate, crds, originals, each):
    for definition in crds:
        server.apply(definition)
    assert all(accepts(server, obj) for obj in originals)
    cases = sample(originals, each, SEED)
    mutants = [mutate(*case) for case in cases]
    flags = "-strict", "-verbose", "-output", "json"
    results = validate(*flags, input=stream(*mutants, *crds)).resources
    rejected, caught, accepted = Counter(), Counter(), 0
    for (obj, path, sort, argument), mutant, ours in zip(cases, mutants, results, strict=False):
        theirs, valid = accepts(server, mutant), ours["status"] == "statusValid"
        if theirs:
            assert valid, (obj["kind"], path, sort, argument, ours["msg"])
            accepted += 1
        elif theirs is False:
            rejected[sort] += 1
            caught[sort] += not valid
    print(f"\n{len(cases)} mutants; the server accepted {accepted}, and so did we")
    for sort in rejected:
        print(f"{sort}: caught {caught[sort]} of {rejected[sort]}")
    print(f"all: caught {caught.total()} of {rejected.total()}")
    assert accepted > len(cases) / 10
    assert caught["misspell"] > rejected["misspell"] * 0.95
    return caught.total() / rejected.total()


def test_our_corpus(server, validate):
    crds = read(WIDGET_CRD, ROOT / "fleettui" / "documents" / "crds")
    originals = read(*(CORPUS / f"{name}.yaml" for name in ("workloads", "platform", "custom")))
    assert compare(server, validate, crds, originals, EACH_SORT) > 0.65


def test_rare_fields(server, validate):
    assert compare(server, validate, [], read(CORPUS / "rare-fields.yaml"), EACH_SORT // 2) > 0.6


def test_what_the_server_does_not_look_at_is_at_most_a_warning(server, validate):
    rare = {obj["kind"]: obj for obj in read(CORPUS / "rare-fields.yaml")}
    selector = ("spec", "metrics", 0, "external", "metric", "selector")
    claim, volume = ("spec", "volumeClaimTemplates", 0), ("spec", "template", "spec", "volumes", 0)
    built_in = [
        mutate(rare[kind], path, "value", value)
        for kind, path, value in (
            ("HorizontalPodAutoscaler", (*selector, "matchLabels"), {"queue": "jobs/eu west"}),
            ("Node", ("status", "nodeInfo"), {"kubeletVersion": "v1.34.0"}),
            ("StatefulSet", (*claim, "status", "phase"), "Waiting"),
            ("StatefulSet", (*claim, "metadata", "ownerReferences"), [{"name": "a"}]),
            ("StatefulSet", (*volume, "nfs"), {}),
            ("Pod", ("spec", "volumes", 1, "image", "pullPolicy"), "Sometimes"),
            ("Pod", ("spec", "containers", 0, "restartPolicyRules"), [{}]),
        )
    ]
    fields = {
        "large": ({"type": "integer", "format": "int32"}, 2**31),
        "rounded": ({"type": "integer", "minimum": 0.5}, 0),
        "open": ({"type": "string", "enum": []}, "any"),
        "tag": ({"type": "string", "pattern": r"^[\p{L}\p{N}]{1,1000}$"}, "caf\u00e9"),
    }
    spec = {"type": "object", "properties": {key: field[0] for key, field in fields.items()}}
    server.apply(definition := crd("odd.example.com", "Odd", ["v1"], spec))
    custom = manifest("odd.example.com/v1", "Odd", spec={k: f[1] for k, f in fields.items()})
    assert all(accepts(server, obj) for obj in (*built_in, custom))
    run = validate("-strict", input=stream(*built_in, custom, definition))
    assert (run.code, run.stdout) == (0, "")
    assert "'jobs/eu west' is not a valid label value" in run.stderr
    assert "2147483648 does not fit in an int32" in run.stderr


def test_the_same_mistakes_fail_where_the_server_does_look(server, validate):
    rare = {obj["kind"]: obj for obj in read(CORPUS / "rare-fields.yaml")}
    pod = "spec", "template", "spec"
    mutants = [
        mutate(rare[kind], path, "value", value)
        for kind, path, value in (
            ("StatefulSet", (*pod, "volumes", 1, "hostPath"), {}),
            ("StatefulSet", (*pod, "containers", 0, "name"), ""),
            ("StatefulSet", (*pod, "containers", 0, "ports", 0, "containerPort"), 70_000),
            ("StatefulSet", ("spec", "replicas"), -1),
            ("DaemonSet", ("metadata", "ownerReferences"), [{"name": "a"}]),
            ("Node", ("status", "nodeInfo"), "text"),
        )
    ]
    assert [accepts(server, obj) for obj in mutants] == [False] * 6
    results = validate("-output", "json", input=stream(*mutants)).resources
    assert [result["status"] for result in results] == ["statusInvalid"] * 6


def test_a_cluster_may_allow_a_service_name_that_the_built_in_release_refuses(planes, validate):
    [relaxed] = planes.start("relaxed", flags=["--feature-gates=RelaxedServiceNameValidation=true"])
    service = manifest("v1", "Service", "3scale", spec={"ports": [{"port": 80}]})
    try:
        assert accepts(relaxed, service)
        assert validate("--kubeconfig", relaxed.kubeconfig, input=stream(service)).code == 0
    finally:
        relaxed.stop()
    assert "starting with a letter" in validate(input=stream(service)).stdout


def test_kube_prometheus(server, validate):
    """Manifests that the exceptions for built-in kinds were not written from."""
    objects = read(shared_data("kube-prometheus"))
    kinds = {obj["kind"] for obj in objects}
    crds = [obj for obj in objects if obj.get("spec", {}).get("names", {}).get("kind") in kinds]
    server.namespace("monitoring")
    # Dashboards, alert rules and CRDs are large, and would make up most of the sample.
    originals = [obj for obj in objects if len(stream(obj)) < 6000 and obj["kind"] != "Namespace"]
    assert compare(server, validate, crds, originals, EACH_SORT // 2) > 0.65
