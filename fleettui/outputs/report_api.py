"""The requests about reports. These are the only writes that fleettui ever makes."""

from http import HTTPStatus
from typing import NamedTuple

import msgspec

from fleettui.kube.client import Client, decode
from fleettui.kube.errors import ApiError
from fleettui.kube.listing import pages
from fleettui.kube.resources import JSON, APIResource, Target
from fleettui.model import reports
from fleettui.model.objects import Object, labels_of, name_of, text_at
from fleettui.outputs.published import CLUSTER_ANNOTATION, OWNER_LABEL

Place = tuple[str, str]  # namespace and name

_REPORTS = APIResource(reports.REPORT, reports.PLURAL, namespaced=True)
_APPLY = {"fieldManager": "fleettui", "force": "true"}
_ANYTHING = msgspec.json.Decoder()


class Existing(NamedTuple):
    """A report that the management cluster holds."""

    uid: str
    ours: bool
    cluster: str


async def existing_reports(client: Client) -> dict[Place, Existing]:
    found = {}
    async for page in pages(client, Target(_REPORTS, metadata_only=True)):
        for raw in page.items or ():
            obj = decode(raw, _ANYTHING)
            cluster = text_at(obj, "metadata", "annotations", CLUSTER_ANNOTATION)
            ours = OWNER_LABEL in labels_of(obj).items() and bool(cluster)
            found[name_of(obj)] = Existing(text_at(obj, "metadata", "uid"), ours, cluster)
    return found


async def apply_outline(client: Client, report: Object) -> None:
    await _apply(client, report, "", ("apiVersion", "kind", "metadata", "spec"))


async def apply_status(client: Client, report: Object) -> None:
    namespace, name = name_of(report)
    report = report | {"metadata": {"namespace": namespace, "name": name}}
    await _apply(client, report, "/status", ("apiVersion", "kind", "metadata", "status"))


def is_undeclared_field(error: ApiError) -> bool:
    """Whether server-side apply has refused a field that the CRD does not have."""
    return "field not declared in schema" in str(error)


async def delete_report(client: Client, place: Place, uid: str) -> None:
    """Deletes a report, if it is still the very object that was seen to be ours."""
    body = JSON, {"preconditions": {"uid": uid}}
    try:
        await _send(client, "DELETE", _REPORTS.path(*place), {}, body)
    except ApiError as error:
        if error.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.CONFLICT):
            raise


async def _apply(client: Client, report: Object, part: str, keys: tuple[str, ...]) -> None:
    body = "application/apply-patch+yaml", {key: report[key] for key in keys}
    await _send(client, "PATCH", _REPORTS.path(*name_of(report)) + part, _APPLY, body)


async def _send(
    client: Client, method: str, path: str, query: dict[str, str], body: tuple[str, object]
) -> None:
    silence = client.timing.request_timeout
    async with client.open(path, query, silence=silence, method=method, body=body) as response:
        await response.read()
