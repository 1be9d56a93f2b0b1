"""Keeps the current rules as their sources change."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from fleettui.documents.aliases import VALIDATION_ALIASES
from fleettui.documents.documents import Document
from fleettui.engine.loading.argocd_cm import read_argocd_cm
from fleettui.engine.loading.disk import Disk, Loaded, Results, Stamps
from fleettui.engine.loading.trees import builtin_scripts
from fleettui.engine.loading.validations import read_health_check, read_validation
from fleettui.engine.lua.sandbox import Sandbox
from fleettui.engine.rule import Rule
from fleettui.engine.ruleset import RuleSet
from fleettui.engine.validations import VALIDATION
from fleettui.model.errors import InputError
from fleettui.model.health_checks import HealthCheck
from fleettui.model.objects import Object, name_of

_Read = Callable[[Document, Sandbox], Rule]


class RuleLibrary:
    """A broken edit keeps the last good form of a rule, and shows up in `errors`."""

    def __init__(
        self,
        paths: Sequence[Path] = (),
        *,
        builtin: bool = True,
        may_be_empty: bool = False,
        validation_aliases: Sequence[str] = VALIDATION_ALIASES,
    ) -> None:
        """`validation_aliases` are other API versions that a GlobalHealthValidation may have."""
        self._validation_aliases = validation_aliases
        self.paths = tuple(paths)
        self._sandbox = Sandbox()
        self._disk = Disk(
            self.paths,
            self._sandbox,
            may_be_empty=may_be_empty,
            validation_aliases=validation_aliases,
        )
        self._builtin = Loaded("", list(builtin_scripts(self._sandbox) if builtin else ()))
        self._from_files: list[Loaded] = []
        self._from_clusters: dict[str, list[Loaded]] = {}
        self._compiled: dict[str, tuple[object, Loaded]] = {}  # by source, with what it held
        self._stamps: Stamps | None = None
        self.rules = RuleSet()
        self.errors: list[str] = []
        self.outdated: set[str] = set()  # names of rules that run in their last good form
        self.reload(self.stamps())

    def require_no_errors(self) -> None:
        if self.errors:
            raise InputError(*self.errors)

    def stamps(self) -> Stamps:
        """Changes when any rule file does. It only reads the disk, so a thread may call it."""
        return self._disk.stamps()

    def reload(self, stamps: Stamps) -> None:
        if stamps != self._stamps:
            self._stamps = stamps
            self._from_files = list(self._disk.read(stamps))
            self._assemble()

    def use_argocd_cm(self, source: str, config_map: Object | str) -> None:
        """Takes the scripts of the ConfigMap in a cluster, or the reason why it cannot be read."""
        if isinstance(config_map, str):
            loaded = Loaded(source, [InputError(f"{source}: {config_map}")])
        else:
            scripts = read_argocd_cm(Document(config_map, source, 0), self._sandbox)
            loaded = self._once(source, config_map.get("data"), lambda: list(scripts))
        self._use("argocd-cm", [loaded])

    def use_validations(self, objects: Iterable[Object]) -> None:
        """Takes the GlobalHealthValidations of the management cluster, in place of the last."""
        read = partial(read_validation, aliases=self._validation_aliases)
        loaded = [
            self._attempt(read, obj, f"{VALIDATION}/{name_of(obj)[1]}", obj.get("spec"))
            for obj in objects
        ]
        self._use("validations", loaded)

    def use_health_checks(self, checks: Iterable[HealthCheck]) -> None:
        """Takes the profiles' own `validateHealths`, in place of the last."""
        loaded = [
            self._attempt(partial(read_health_check, check), check.entry, check.rule_name, check)
            for check in checks
            if not check.not_evaluated
        ]
        self._use("profiles", loaded)

    @property
    def refused_validations(self) -> list[str]:
        """The names of those in the management cluster that do not load."""
        sources = _broken(self._from_clusters.get("validations", ()))
        return [source.partition("/")[2] for source in sources]

    @property
    def refused_checks(self) -> dict[str, str]:
        """Why each of the profiles' own checks that does not load is refused, by rule name."""
        return {
            source: str(results[0])
            for source, results in self._from_clusters.get("profiles", ())
            if isinstance(results[0], InputError)
        }

    @property
    def argocd_cm_failed(self) -> bool:
        return bool(_broken(self._from_clusters.get("argocd-cm", ())))

    @property
    def broken_files(self) -> list[Path]:
        return [Path(source) for source in _broken(self._from_files)]

    def _attempt(self, read: _Read, obj: Object, source: str, content: object) -> Loaded:
        def results() -> Results:
            try:
                return [read(Document(obj, source, 0), self._sandbox)]
            except InputError as error:
                return [error]

        return self._once(source, content, results)

    def _once(self, source: str, content: object, read: Callable[[], Results]) -> Loaded:
        """The screen waits for the compiler, so a costly rule must not cost again and again."""
        if source not in self._compiled or self._compiled[source][0] != content:
            self._compiled[source] = content, Loaded(source, read())
        return self._compiled[source][1]

    def _use(self, group: str, loaded: list[Loaded]) -> None:
        gone = {old.source for old in self._from_clusters.get(group, ())}
        for source in gone - {new.source for new in loaded}:
            self._compiled.pop(source, None)
        self._from_clusters[group] = loaded
        self._assemble()

    def _assemble(self) -> None:
        previous = {rule.name: rule for rule in self.rules.rules}
        rules: dict[str, Rule] = {}
        self.errors, self.outdated = [], set()

        def take(sources: list[Loaded], *, local: bool) -> None:
            for result in (result for loaded in sources for result in loaded.results):
                if isinstance(result, InputError):
                    self.errors.append(str(result))
                elif result.name not in rules:
                    rules[result.name] = _with_history(result, previous.get(result.name))
                # A file overrides its namesake in a cluster, which lets an edit be tried out.
                elif local:
                    problem = f"already defined at {rules[result.name].place}"
                    self.errors.append(f"{result.place}: rule {result.name}: {problem}")
            broken = _broken(sources)
            for name, rule in previous.items():
                if name not in rules and (_is_in(rule, broken) if local else rule.file in broken):
                    rules[name] = rule
                    self.outdated.add(name)

        take([self._builtin, *self._from_files], local=True)
        take([loaded for group in self._from_clusters.values() for loaded in group], local=False)
        if rules != previous:
            self.rules = RuleSet(rules.values())


def _broken(sources: Iterable[Loaded]) -> list[str]:
    return [
        source
        for source, results in sources
        if any(isinstance(result, InputError) for result in results)
    ]


def _is_in(rule: Rule, paths: Iterable[str]) -> bool:
    """Deleting a file is no broken edit: it takes the file's rules away."""
    file = Path(rule.file)
    if not any(map(file.is_relative_to, paths)):
        return False
    try:
        return bool(file.stat())
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)


def _with_history(rule: Rule, previous: Rule | None) -> Rule:
    """An unchanged rule keeps its counts, and stays switched off."""
    if previous and previous is not rule and previous.definition == rule.definition:
        rule.runs = previous.runs
    return rule
