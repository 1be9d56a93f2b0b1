"""Writes the schemas of built-in kinds, from a real API server with every API switched on.

Run as `python -m tests.tools.make_schema_bundle`.
"""

import json
import re
import tempfile
from dataclasses import asdict
from pathlib import Path

from fleettui.validate.schemas.openapi import BUNDLE, OpenApiSchemas
from tests.support.control_plane import ControlPlanes
from tests.support.waiting import wait_for

EVERYTHING = (
    "--runtime-config=api/all=true",
    "--feature-gates=AllAlpha=true,AllBeta=true,WatchList=false",
)


def read_api(server):
    groups = server.request("GET", "/apis")["groups"]
    paths = ["api/v1"]
    paths += [f"apis/{entry['groupVersion']}" for group in groups for entry in group["versions"]]
    wait_for(lambda: set(paths) <= set(server.request("GET", "/openapi/v3")["paths"]))
    version = re.search(r"\d+\.\d+\.\d+", server.request("GET", "/version")["gitVersion"])[0]
    return OpenApiSchemas.from_openapi(
        (server.request("GET", f"/openapi/v3/{p}") for p in paths), version
    )


def to_text(api):
    """One entry a line, so that the diff for a new Kubernetes release can be read."""

    def line(value):
        return json.dumps(value, separators=(",", ":"), sort_keys=True)

    served = ",\n".join(line(asdict(entry)) for entry in api.served)
    definitions = ",\n".join(f"{line(name)}:{line(one)}" for name, one in api.definitions.items())
    return (
        f'{{"version":{line(api.version)},\n"served":[\n{served}\n],\n'
        f'"definitions":{{\n{definitions}\n}}}}\n'
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        planes = ControlPlanes(Path(folder))
        try:
            [server] = planes.start("bundle", flags=EVERYTHING)
            api = read_api(server)
        finally:
            planes.close()
    BUNDLE.write_text(to_text(api))
    print(f"{len(api.served)} kinds of Kubernetes {api.version}, {BUNDLE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
