"""The manifests that are kept as files."""

import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template

import yaml

from fleettui.documents.writing import to_yaml
from fleettui.model.objects import Object

_LABELS = {"app.kubernetes.io/name": "fleettui"}


def crds() -> str:
    folder = files("fleettui.documents") / "crds"
    found = sorted(folder.iterdir(), key=lambda file: file.name)
    return "---\n".join(file.read_text("utf-8") for file in found if file.name.endswith(".yaml"))


def exporter(
    role: Object, namespace: str, image: str, shards: int, arguments: Sequence[str], monitor: bool
) -> str:
    serve = ["serve", "--metrics-address=0.0.0.0:9797", f"--shard=auto/{shards}"]
    serve += ["--publish-reports", f"--report-namespace={namespace}", *arguments]
    values = {"namespace": namespace, "image": image, "shards": shards, "arguments": serve}
    values["role"] = role["metadata"]["name"]
    # JSON is YAML, so no value can change the structure around it.
    quoted = {name: json.dumps(value) for name, value in values.items()}
    names = ["exporter.yaml", "service_monitor.yaml"] if monitor else ["exporter.yaml"]
    return "---\n".join([to_yaml(role), *(Template(_read(n)).substitute(quoted) for n in names)])


def alerts(namespace: str, *, plain: bool) -> str:
    text = _read("alerts.yaml")
    if plain:
        return text
    rule = _object("monitoring.coreos.com/v1", "PrometheusRule", "fleettui", namespace, _LABELS)
    return to_yaml(rule | {"spec": yaml.safe_load(text)})


def dashboard_config_map(dashboard: str, namespace: str) -> str:
    # Grafana's sidecar looks for this label.
    labels = _LABELS | {"grafana_dashboard": "1"}
    config_map = _object("v1", "ConfigMap", "fleettui-dashboard", namespace, labels)
    return to_yaml(config_map | {"data": {"fleettui.json": dashboard}})


def _object(api_version: str, kind: str, name: str, namespace: str, labels: Object) -> Object:
    metadata = {"name": name, "namespace": namespace, "labels": labels}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata}


def _read(name: str) -> str:
    return (files("fleettui.outputs.install") / name).read_text("utf-8")
