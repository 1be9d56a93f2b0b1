"""The choice of where to look for schemas, and the prefetch of those that need the network."""

import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from fleettui.documents.documents import DocumentText
from fleettui.model.objects import GroupVersionKind
from fleettui.validate.inputs import Input, is_listed, readable_resources
from fleettui.validate.options import Options
from fleettui.validate.schemas.openapi import builtin_api
from fleettui.validate.sources.crds import CRD, CrdSource, OwnCrdSource
from fleettui.validate.sources.downloads import Downloader
from fleettui.validate.sources.locations import REGISTRY, Location
from fleettui.validate.sources.source import OpenApiSource, SchemaSourceError, Source, Target

Warn = Callable[[str], None]

_MAX_CONCURRENT_DOWNLOADS = 8


def choose_targets(options: Options, inputs: Sequence[Input], warn: Warn) -> list[Target]:
    if options.uses_clusters:
        return _cluster_targets(options, inputs, warn)
    sources: list[Source] = [CrdSource.among(inputs), *map(CrdSource.read, reversed(options.crds))]
    downloads = Downloader(options.cache, options.insecure_skip_tls_verify)
    for text in options.schema_locations or ["default"]:
        if text == "default":
            sources += _default_sources(options.kubernetes_version, downloads)
        else:
            sources.append(location := Location(text, options.kubernetes_version, downloads))
            for warning in location.warnings():
                warn(warning)
    sources.insert(1 + len(options.crds), OwnCrdSource(options.validation_aliases))
    if any(isinstance(source, Location) and source.is_remote for source in sources):
        _prefetch(sources, _kinds(inputs, options), options.strict)
    return [Target(sources)]


def _default_sources(version: str, downloads: Downloader) -> list[Source]:
    api = builtin_api()
    release = api.version.rpartition(".")[0]
    if version == "master" or version.startswith(f"{release}."):
        return [OpenApiSource(api, f"Kubernetes {release}")]
    # The registry has no schema for CRDs themselves.
    return [OpenApiSource(api, only=frozenset({CRD.kind})), Location(REGISTRY, version, downloads)]


def _prefetch(sources: Sequence[Source], kinds: Sequence[GroupVersionKind], strict: bool) -> None:
    """Downloads the kinds' schemas before the workers start, so that each is fetched once."""

    def look_up(kind: GroupVersionKind) -> None:
        with contextlib.suppress(SchemaSourceError):
            any(source.find(kind, strict, []) for source in sources)

    with ThreadPoolExecutor(_MAX_CONCURRENT_DOWNLOADS) as threads:
        list(threads.map(look_up, kinds))


def _cluster_targets(options: Options, inputs: Sequence[Input], warn: Warn) -> list[Target]:
    # Imported late: the client takes longer to load than most runs do.
    from fleettui.validate.sources.clusters import read_clusters

    if options.crds or options.schema_locations or options.kubernetes_version != "master":
        warn("a cluster's own schemas replace --crd, -schema-location and -kubernetes-version")
    kinds, crds = _kinds(inputs, options), CrdSource.among(inputs)
    clusters = read_clusters(options, kinds, warn)
    for kind in kinds:
        if kind in crds and (lacking := [one.name for one in clusters if one.lacks(kind)]):
            warn(
                f"{kind.api_version} {kind.kind} is not yet in {', '.join(lacking)}: "
                "apply its CRD, which is among the inputs, first"
            )
    # A CRD among the inputs is about to replace the cluster's.
    return [Target([one] if one.failure else [crds, one], one.name) for one in clusters]


def _kinds(inputs: Sequence[Input], options: Options) -> list[GroupVersionKind]:
    pieces = (piece for piece in inputs if isinstance(piece, DocumentText))
    kinds = {GroupVersionKind.of(obj) for piece in pieces for obj in readable_resources(piece)}
    unchecked = options.skip | options.reject
    return [
        kind
        for kind in sorted(kinds)
        if kind.kind and kind.version and not is_listed(kind.api_version, kind.kind, unchecked)
    ]
