"""The source of each live cluster's own schemas. Only its OpenAPI documents are read."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from fleettui.kube.client import Client
from fleettui.kube.errors import ApiError
from fleettui.kube.exec_credentials import ExecCredentialCache
from fleettui.kube.kubeconfig import ContextAccess, KubeconfigFiles
from fleettui.kube.timing import Timing
from fleettui.model.objects import GroupVersionKind, text_at, value_at
from fleettui.validate.options import Options
from fleettui.validate.schemas.openapi import OpenApiSchemas
from fleettui.validate.schemas.schema import Schema, UnusableSchemaError
from fleettui.validate.sources.source import OpenApiSource, SchemaSourceError

_MAX_CONCURRENT_CLUSTERS = 8


@dataclass
class ClusterSource:
    """The schemas that one cluster serves, by API version, or why they cannot be read."""

    name: str
    failure: str = ""
    by_version: dict[str, OpenApiSchemas | str] = field(default_factory=dict)  # text says why not

    def lacks(self, kind: GroupVersionKind) -> bool:
        api = self.by_version.get(kind.api_version)
        return not self.failure and (
            api is None or (isinstance(api, OpenApiSchemas) and not api.find(kind))
        )

    def find(self, kind: GroupVersionKind, strict: bool, notes: list[str]) -> Schema | None:
        api = self.failure or self.by_version.get(kind.api_version)
        if isinstance(api, str):
            raise SchemaSourceError(f"cannot read its schemas: {api}")
        if api is None or not api.find(kind):
            apis = [one for one in self.by_version.values() if isinstance(one, OpenApiSchemas)]
            api = OpenApiSchemas([served for one in apis for served in one.served], {})
        try:
            return OpenApiSource(api).find(kind, strict, notes)
        except (UnusableSchemaError, ValueError) as error:
            raise SchemaSourceError(
                f"cannot use its schema: {str(error).splitlines()[0]}"
            ) from None


def read_clusters(
    options: Options, kinds: Collection[GroupVersionKind], warn: Callable[[str], None]
) -> list[ClusterSource]:
    files = KubeconfigFiles.find(options.kubeconfig)
    for notice in files.config.notices:
        warn(notice)
    names = files.config.choose(options.contexts, options.all_contexts)
    return asyncio.run(_OpenApiReader(files, {kind.group for kind in kinds}).read(names))


class _OpenApiReader:
    """A reader of the OpenAPI documents of some API groups, from several clusters at once."""

    def __init__(self, files: KubeconfigFiles, groups: set[str]) -> None:
        self._files, self._groups = files, groups
        self._timing = Timing()
        self._credentials = ExecCredentialCache(self._timing.plugin_timeout, interactive=False)
        self._concurrency = asyncio.Semaphore(_MAX_CONCURRENT_CLUSTERS)
        # An address has a hash of its content in it, and most of a fleet runs the same versions.
        self._by_url: dict[str, OpenApiSchemas] = {}

    async def read(self, names: list[str]) -> list[ClusterSource]:
        try:
            return await asyncio.gather(*map(self._cluster, names))
        finally:
            await self._credentials.close()

    async def _cluster(self, name: str) -> ClusterSource:
        client = Client(ContextAccess(self._files, name), self._credentials, self._timing)
        source = ClusterSource(name)
        async with self._concurrency:
            try:
                await client.log_in()
                paths = value_at(await client.get_json("/openapi/v3"), "paths")
                if not isinstance(paths, dict):
                    raise ApiError("the answer is not an OpenAPI v3 index")
                for path, entry in sorted(paths.items()):
                    if version := self._wanted_version(path):
                        source.by_version[version] = await self._api(client, path, entry)
            except ApiError as error:
                source.failure = str(error)
            finally:
                await client.close()
        return source

    def _wanted_version(self, path: str) -> str:
        """Returns the API version at an OpenAPI path, or an empty string if it is not needed.

        Every version of a group is read, to tell which of them a cluster has a kind in.
        """
        match path.split("/"):
            case ["api", version] if "" in self._groups:
                return version
            case ["apis", group, version] if group in self._groups:
                return f"{group}/{version}"
        return ""

    async def _api(self, client: Client, path: str, entry: Any) -> OpenApiSchemas | str:
        address = text_at(entry, "serverRelativeURL")
        if address in self._by_url:
            return self._by_url[address]
        try:
            api = OpenApiSchemas.from_openapi([await client.get_json(f"/openapi/v3/{path}")])
        except ApiError as error:
            if not error.status:
                raise  # the cluster has gone, not just one aggregated API
            return str(error)
        except (AttributeError, LookupError, TypeError):
            return f"{path} is not an OpenAPI v3 document"
        if "hash=" in address:
            self._by_url[address] = api
        return api
