"""The schemas of custom resources."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import jsonschema_rs

from fleettui.model.objects import Object
from fleettui.validate.results import Path, Problem, Stage
from fleettui.validate.schemas import formats, names
from fleettui.validate.schemas.builtin import INTEGER_RANGES, GoTypes, reference
from fleettui.validate.schemas.cel_rules import CelRules
from fleettui.validate.schemas.lists import uniqueness_check
from fleettui.validate.schemas.messages import unknown_fields, wrong_type
from fleettui.validate.schemas.openapi import OBJECT_META, builtin_api
from fleettui.validate.schemas.schema import (
    KeywordChecks,
    SchemaResult,
    UnusableSchemaError,
    downgrade_status_problems,
)

_EMBEDDED = "x-kubernetes-embedded-resource"
_PRESERVE = "x-kubernetes-preserve-unknown-fields"
_RESOURCE_FIELDS = ("apiVersion", "kind", "metadata")
_AS_IN_JSON_SCHEMA = (
    "enum",
    "maxItems",
    "maxLength",
    "maxProperties",
    "minItems",
    "minLength",
    "minProperties",
    "multipleOf",
)


class CustomSchema:
    """The compiled schema of a custom resource.

    It checks as the API server does: prune, drop nulls, default, then validate.
    """

    def __init__(self, schema: Object, *, namespaced: bool, has_status: bool, strict: bool) -> None:
        self._schema = schema | {_EMBEDDED: True}
        self._namespaced, self._has_status, self._strict = namespaced, has_status, strict
        self._checks, self._rules = KeywordChecks(), CelRules()
        try:
            self._root = self._node(self._schema, is_root=True)
            go_types = GoTypes(builtin_api(), self._checks, strict)
            self._root["definitions"] = go_types.definitions(OBJECT_META)
            self._validator = jsonschema_rs.Draft7Validator(
                self._root, keywords=self._checks.keywords(), offline=True
            )
        except jsonschema_rs.ValidationError as error:
            raise UnusableSchemaError(error.message[:200]) from None
        except (AttributeError, TypeError, ValueError, LookupError):
            raise UnusableSchemaError("its openAPIV3Schema is malformed") from None

    def check(self, obj: Object) -> SchemaResult:
        unknown: list[Problem] = []
        stored = _as_stored(obj, self._schema, path=(), unknown=unknown if self._strict else None)
        self._rules.skipped.clear()
        problems = self._problems(stored)
        if self._has_status and "status" in stored:
            # Rules on the whole object do not see the status either.
            ignored = downgrade_status_problems(
                [one for one in problems if one.path[:1] == ("status",)]
            )
            del stored["status"]
            problems = self._problems(stored) + (ignored if "status" in obj else [])
        problems += names.check_metadata(obj, names.SUBDOMAIN, self._namespaced)
        return SchemaResult(unknown + problems, len(self._rules.skipped))

    def _problems(self, stored: Object) -> list[Problem]:
        # With no Go type to decode into, even a wrong type is found only by validation.
        return [
            replace(problem, stage=Stage.VALIDATION) if problem.stage is Stage.DECODING else problem
            for problem in self._checks.problems(self._validator, self._root, stored)
        ]

    def _node(self, schema: Object, is_root: bool = False) -> Object:
        if "$ref" in schema:
            return {}  # a cluster's reference to ObjectMeta, which `_add_resource_fields` covers
        node = {key: schema[key] for key in _AS_IN_JSON_SCHEMA if schema.get(key) not in (None, [])}
        node |= self._children(schema) | _bounds(schema)
        if schema.get("required"):
            node["required"] = list(dict.fromkeys(schema["required"]))
        if schema.get(_EMBEDDED):
            self._add_resource_fields(node, is_root)
        pattern = None
        if schema.get("pattern") and not (pattern := formats.pattern_check(schema["pattern"])):
            raise UnusableSchemaError(f"the pattern {schema['pattern']!r} is not valid RE2")
        form = formats.format_check(schema.get("format") or "")
        for check in (
            pattern,
            form,
            _check_int32 if schema.get("format") == "int32" else None,
            uniqueness_check(schema, Stage.VALIDATION),
            self._rules.check_for(schema),
        ):
            if check:
                self._checks.attach(node, check)
        if form and _types(schema) == ["string"]:
            self._checks.attach(node, _check_formatted_type)
        elif types := _types(schema):
            node["type"] = types
        # Null skips every keyword but `enum`, which it fails even if it is listed there.
        if schema.get("nullable") and "enum" not in node:
            return {"if": {"type": "null"}, "else": node}
        return node

    def _children(self, schema: Object) -> Object:
        node: Object = {}
        if schema.get("properties"):
            node["properties"] = {key: self._node(one) for key, one in schema["properties"].items()}
        for key in ("items", "not", "additionalProperties"):
            if schema.get(key) is not None:
                is_flag = key == "additionalProperties" and isinstance(schema[key], bool)
                node[key] = schema[key] if is_flag else self._node(schema[key])
        for key in ("allOf", "anyOf", "oneOf"):
            if schema.get(key):
                node[key] = [self._node(branch) for branch in schema[key]]
        return node

    def _add_resource_fields(self, node: Object, is_root: bool) -> None:
        properties = node.setdefault("properties", {})
        metadata = {"allOf": [{"$ref": reference(OBJECT_META)}, properties.get("metadata", {})]}
        properties["metadata"] = metadata
        for key in ("apiVersion", "kind"):
            properties.setdefault(key, {"type": "string", "minLength": 1})
        node["required"] = list(dict.fromkeys([*node.get("required", ()), "apiVersion", "kind"]))
        if not is_root:
            self._checks.attach(metadata, names.check_labels_and_annotations)


def _types(schema: Object) -> list[str]:
    if schema.get("x-kubernetes-int-or-string"):
        return ["integer", "string"]
    return [schema["type"]] if schema.get("type") else []


def _check_formatted_type(value: Any) -> Iterator[Problem]:
    """Yields a problem for a value that is not a string, where the schema has a format.

    The server lets a list through there, so that is only a warning.
    """
    if not isinstance(value, str):
        problem = wrong_type(value, ["string"])
        yield (
            replace(problem, stage=Stage.NEVER, wrong_type=False)
            if type(value) is list
            else problem
        )


def _check_int32(value: Any) -> Iterator[Problem]:
    """Yields a warning for an integer that does not fit in 32 bits.

    The server stores it all the same, and the controller then cannot read the object.
    """
    if type(value) is int and not -(2**31) <= value < 2**31:
        yield Problem(f"{value} does not fit in an int32", stage=Stage.NEVER)


def _bounds(schema: Object) -> Object:
    """Returns a schema's minimum and maximum in Draft 7's form.

    A CRD has Draft 4's booleans for exclusive bounds.
    """
    is_integer = schema.get("type") == "integer"
    node = dict(INTEGER_RANGES["int64"]) if is_integer else {}
    for bound in ("minimum", "maximum"):
        if schema.get(bound) is not None:
            exclusive = f"exclusive{bound.title()}"
            limit = int(schema[bound]) if is_integer else schema[bound]
            node[exclusive if schema.get(exclusive) else bound] = limit
    return node


def _as_stored(
    value: Any, schema: Object, path: Path, unknown: list[Problem] | None, preserve: bool = False
) -> Any:
    """Returns a copy as the server stores it: without unknown fields and nulls, with defaults."""
    if value is None and not schema.get("nullable"):
        value = schema.get("default")
    preserve = preserve or bool(schema.get(_PRESERVE))
    if isinstance(value, list) and (items := schema.get("items")):
        return [
            _as_stored(item, items, (*path, index), unknown=unknown, preserve=preserve)
            for index, item in enumerate(value)
        ]
    if not isinstance(value, dict) or schema.get("type", "object") != "object":
        return value
    properties, others = schema.get("properties") or {}, schema.get("additionalProperties")
    own = _RESOURCE_FIELDS if schema.get(_EMBEDDED) else ()
    stored, unknown_keys = {}, []
    for key, item in value.items():
        child = properties.get(key, others)
        if key in own:
            if item is not None:
                stored[key] = _metadata(item) if key == "metadata" and not path else item
        elif isinstance(child, dict):
            item = _as_stored(item, child, (*path, key), unknown)
            if item is not None or child.get("nullable"):
                stored[key] = item
        elif preserve or child is not None:
            stored[key] = item
        else:
            unknown_keys.append(key)
    for key, child in properties.items():
        if key not in stored and child.get("default") is not None:
            stored[key] = _as_stored(child["default"], child, (*path, key), unknown=None)
    if unknown_keys and unknown is not None:
        unknown += (one.under(path) for one in unknown_fields(unknown_keys, [*properties, *own]))
    return stored


def _metadata(metadata: Any) -> Any:
    """Returns metadata without nulls, and with a name in place of `generateName`.

    The server makes up a name before it validates.
    """
    if not isinstance(metadata, dict):
        return metadata
    stored = {key: value for key, value in metadata.items() if value is not None}
    if not stored.get("name") and isinstance(prefix := stored.get("generateName"), str):
        stored["name"] = names.generated_name(prefix)
    return stored
