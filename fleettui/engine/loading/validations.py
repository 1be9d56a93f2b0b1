"""The loader of GlobalHealthValidations, and of a profile's checks of the same form."""

import re
from collections.abc import Sequence
from functools import partial
from typing import cast, get_args

from fleettui.documents.documents import Document
from fleettui.documents.fields import Field
from fleettui.engine.limits import CompileError
from fleettui.engine.loading.compiler import compile_error_at, compile_field
from fleettui.engine.lua.sandbox import Sandbox
from fleettui.engine.validations import CelCheck, Scope, Validation
from fleettui.model.api_names import GROUP_NAME, VERSION_NAME
from fleettui.model.errors import did_you_mean
from fleettui.model.health_checks import HealthCheck
from fleettui.model.objects import GroupVersionKind, text_at
from fleettui.model.reports import NAMESPACE_NAME
from fleettui.model.selectors import Operator, Requirement, Selector

API_VERSION = "fleettui.io/v1alpha1"
DEFAULT_INTERVAL = 60.0
MIN_INTERVAL = 1.0
MAX_CEL_CHARACTERS = 10_000  # in all of a rule's expressions, as the screen waits for the parser
MAX_CEL_EXPRESSIONS = 100

_SPEC_FIELDS = (
    "resourceSelector",
    "clusterSelector",
    "namespace",
    "script",
    "evaluateCEL",
    "evaluationInterval",
)
_FILTER_OPERATORS: dict[str, Operator] = {
    "Equal": "In",
    "Different": "NotIn",
    "Has": "Exists",
    "DoesNotHave": "DoesNotExist",
}
_OBJECT_NAME = re.compile(r"[A-Za-z0-9][-A-Za-z0-9._]{0,252}")


def read_validation(
    document: Document, sandbox: Sandbox, aliases: Sequence[str] = ()
) -> Validation:
    """Compiles a GlobalHealthValidation. `aliases` are the other API versions it may have."""
    name = text_at(document.value, "metadata", "name")
    root = Field.root(document, f"rule {name}" if name else "")
    root.only(("apiVersion", "kind", "metadata", "spec", "status"))
    api_versions = (API_VERSION, *aliases)
    if root["apiVersion"].text() not in api_versions:
        raise root["apiVersion"].error(f"must be {' or '.join(api_versions)}")
    if not _OBJECT_NAME.fullmatch(root["metadata"]["name"].required().text()):
        raise root["metadata"]["name"].error("may hold only letters, digits, '-', '.' and '_'")
    spec = root["spec"].required().only(_SPEC_FIELDS)
    scope = Scope(
        kind=_kind(spec["resourceSelector"]),
        clusters=read_selector(spec["clusterSelector"]),
        namespace=_namespace(spec["namespace"]),
    )
    interval = spec["evaluationInterval"].duration(DEFAULT_INTERVAL)
    if interval < MIN_INTERVAL:
        raise spec["evaluationInterval"].error("must be at least 1s")
    return _compile_validation(name, scope, spec, interval=interval, sandbox=sandbox)


def read_health_check(check: HealthCheck, document: Document, sandbox: Sandbox) -> Validation:
    entry = Field.root(document)
    filters = []
    for item in entry["labelFilters"].items():
        operator = _FILTER_OPERATORS.get(item["operation"].text())
        if operator is None:
            raise item["operation"].error(f"must be one of {', '.join(_FILTER_OPERATORS)}")
        values = (item["value"].text(),) if operator in ("In", "NotIn") else ()
        filters.append(item.check(partial(Requirement, item["key"].text(), operator, values)))
    scope = Scope(
        kind=check.kind,
        clusters=Selector(),
        namespace=entry["namespace"].text(),
        labels=Selector(tuple(filters)),
    )
    return _compile_validation(
        check.rule_name,
        scope,
        entry,
        interval=DEFAULT_INTERVAL,
        sandbox=sandbox,
        profile=check.profile,
    )


def _compile_validation(
    name: str, scope: Scope, spec: Field, *, interval: float, sandbox: Sandbox, profile: str = ""
) -> Validation:
    script = None
    if spec["script"].text().strip():
        script = compile_field(sandbox, spec["script"], calls_evaluate=True)
        if profile and script.related:
            # Its deployer could not run it, and its author may have rights in just one namespace.
            raise spec["script"].error("a profile's check cannot look up related objects")
    items = spec["evaluateCEL"].items()
    if len(items) > MAX_CEL_EXPRESSIONS:
        raise spec["evaluateCEL"].error(f"has more than {MAX_CEL_EXPRESSIONS} expressions")
    if sum(len(item["rule"].text()) for item in items) > MAX_CEL_CHARACTERS:
        raise spec["evaluateCEL"].error(f"is longer than {MAX_CEL_CHARACTERS:,} characters")
    checks = tuple(map(_cel_check, items))
    return Validation(
        name=name,
        scope=scope,
        script=script,
        checks=checks,
        interval=interval,
        sandbox=sandbox,
        file=spec.document.source,
        line=spec.document.line,
        profile=profile,
    )


def _kind(selector: Field) -> GroupVersionKind:
    selector.required().only(("group", "version", "kind"))
    group, version = selector["group"].text(), selector["version"].text()
    kind = selector["kind"].required().text()
    for part, text in (("group", group), ("version", version)):
        if "/" in text:
            raise selector[part].error("give group and version apart: {group: apps, version: v1}")
    if not GROUP_NAME.fullmatch(group):
        raise selector["group"].error(
            f"{group!r} is not an API group{_case_hint(group, GROUP_NAME)}"
        )
    if not VERSION_NAME.fullmatch(version):
        raise selector["version"].error(f"{version!r} is not an API version, such as v1")
    if not re.fullmatch(r"[A-Z][-A-Za-z0-9]*", kind):
        raise selector["kind"].error("must be spelled as in a manifest, such as Deployment")
    return GroupVersionKind("" if group == "core" else group, version, kind)


def _namespace(field: Field) -> str:
    if (name := field.text()) and not NAMESPACE_NAME.fullmatch(name):
        hint = _case_hint(name, NAMESPACE_NAME) or ": name one in full, or leave it out for all"
        raise field.error(f"{name!r} is not a namespace's name{hint}")
    return name


def _case_hint(text: str, syntax: re.Pattern[str]) -> str:
    tidy = text.strip().lower()
    return f" (did you mean {tidy}?)" if tidy and syntax.fullmatch(tidy) else ""


def read_selector(selector: Field) -> Selector:
    selector.only(("matchLabels", "matchExpressions"))
    requirements = [
        value.check(partial(Requirement, key, "In", (value.text(),)))
        for key, value in selector["matchLabels"].entries().items()
    ]
    for item in selector["matchExpressions"].items():
        item.only(("key", "operator", "values"))
        operator, known = item["operator"].required().text(), get_args(Operator)
        if operator not in known:
            hint = did_you_mean(operator, known)
            raise item["operator"].error(f"must be one of {', '.join(known)}{hint}")
        key, values = item["key"].required().text(), tuple(item["values"].texts())
        requirements.append(item.check(partial(Requirement, key, cast(Operator, operator), values)))
    return Selector(tuple(requirements))


def _cel_check(item: Field) -> CelCheck:
    # Imported late: cel-python adds a tenth of a second to every start.
    from fleettui.engine.cel import Expression

    item.only(("name", "rule"))
    name, source = item["name"].required().text(), item["rule"].required()
    try:
        return CelCheck(name, source.text().strip(), Expression(source.text()))
    except CompileError as error:
        raise compile_error_at(source, error) from None
