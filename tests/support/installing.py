"""Puts staged objects and CRDs on a real API server."""

import copy


def install_crds(server, text):
    server.kubectl("apply", "-f", "-", input=text)
    server.kubectl("wait", "--for=condition=Established", "crd", "--all")


def install(server, staged):
    """Objects from `staging`, owners first, on a server that runs no controllers."""
    server.namespace("shop")
    uids = {}
    for obj in copy.deepcopy(staged):
        metadata = obj["metadata"]
        for set_by_the_server in ("creationTimestamp", "generation"):
            metadata.pop(set_by_the_server, None)
        for owner in metadata.get("ownerReferences", ()):
            owner["uid"] = uids[owner["kind"], owner["name"]]
        if "observedGeneration" in obj.get("status", ()):
            obj["status"]["observedGeneration"] = 1
        uids[obj["kind"], metadata["name"]] = server.apply(obj)["metadata"]["uid"]
