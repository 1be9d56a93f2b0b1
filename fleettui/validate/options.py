"""The options of `fleettui validate`."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Options:
    """The settings of one run: what to check, how strictly, and against which schemas."""

    paths: tuple[str, ...] = ()
    strict: bool = False
    ignore_missing_schemas: bool = False
    exit_on_error: bool = False
    skip: frozenset[str] = frozenset()
    reject: frozenset[str] = frozenset()
    ignored_files: tuple[str, ...] = ()  # RE2 patterns
    workers: int = 4

    schema_locations: tuple[str, ...] = ()
    kubernetes_version: str = "master"
    crds: tuple[Path, ...] = ()
    # Other API versions under which a GlobalHealthValidation is checked as ours.
    validation_aliases: tuple[str, ...] = ()
    cache: Path | None = None
    insecure_skip_tls_verify: bool = False

    kubeconfig: Path | None = None
    contexts: tuple[str, ...] = ()
    all_contexts: bool = False

    @property
    def reads_stdin(self) -> bool:
        return self.paths in ((), ("-",))

    @property
    def uses_clusters(self) -> bool:
        return bool(self.contexts or self.all_contexts or self.kubeconfig)
