import json

import pytest

from tests.support.command import fleettui

AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [
        {"level": "None", "users": ["system:apiserver"]},
        {"level": "Metadata", "verbs": ["create", "update", "patch", "delete", "deletecollection"]},
    ],
}
SVELTOS_CLUSTERS = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": "sveltosclusters.lib.projectsveltos.io"},
    "spec": {
        "group": "lib.projectsveltos.io",
        "scope": "Namespaced",
        "names": {"kind": "SveltosCluster", "plural": "sveltosclusters"},
        "versions": [
            {
                "name": "v1beta1",
                "served": True,
                "storage": True,
                "schema": {
                    "openAPIV3Schema": {
                        "type": "object",
                        "x-kubernetes-preserve-unknown-fields": True,
                    }
                },
            }
        ],
    },
}


@pytest.fixture(scope="package")
def _hub(planes, tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    (folder / "policy").write_text(json.dumps(AUDIT_POLICY))
    flags = [f"--audit-policy-file={folder / 'policy'}", f"--audit-log-path={folder / 'log'}"]
    [server] = planes.start("hub", flags=flags)
    server.audit_log = folder / "log"
    server.kubectl("apply", "-f", "-", input=fleettui("manifests", "crds").stdout)
    server.apply(SVELTOS_CLUSTERS)
    server.kubectl("wait", "--for=condition=Established", "crd", "--all")
    yield server
    server.stop()


@pytest.fixture
def hub(_hub):
    """A real management cluster with no inventory, rules or reports. It logs every write."""
    for kind in (
        ("fleettui.io/v1alpha1", "ResourceHealthReport"),
        ("fleettui.io/v1alpha1", "GlobalHealthValidation"),
        ("lib.projectsveltos.io/v1beta1", "SveltosCluster"),
    ):
        for obj in _hub.list(*kind):
            _hub.delete(obj)
    return _hub
