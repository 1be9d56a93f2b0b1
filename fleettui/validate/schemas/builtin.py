"""The schemas of kinds that the API server decodes into Go types: its own, and aggregated ones."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import jsonschema_rs

from fleettui.model.objects import Object
from fleettui.validate.results import Path, Problem, Stage
from fleettui.validate.schemas import names, server_rules
from fleettui.validate.schemas.lists import uniqueness_check
from fleettui.validate.schemas.openapi import OpenApiSchemas, ServedKind, reachable
from fleettui.validate.schemas.schema import KeywordChecks, SchemaResult, downgrade_status_problems

INTEGER_RANGES = {
    f"int{bits}": {"minimum": -(2 ** (bits - 1)), "maximum": 2 ** (bits - 1) - 1}
    for bits in (32, 64)
}


class BuiltinSchema:
    """The compiled schema of a built-in or aggregated kind."""

    def __init__(self, api: OpenApiSchemas, served: ServedKind, strict: bool) -> None:
        self._served, self._definitions = served, api.definitions
        self._name_syntax = names.builtin_name_syntax(served.kind, is_bundled=bool(api.version))
        self._checks = KeywordChecks()
        definitions = GoTypes(api, self._checks, strict).definitions(served.definition)
        self._root = {"$ref": reference(served.definition), "definitions": definitions}
        self._validator = jsonschema_rs.Draft7Validator(
            self._root, keywords=self._checks.keywords(), offline=True
        )

    def check(self, obj: Object) -> SchemaResult:
        problems = self._checks.problems(self._validator, self._root, obj)
        if problems and self._served.has_status and self._served.kind.kind != "Node":
            problems = downgrade_status_problems(problems)  # only a Node is created with its status
        problems = [self._downgrade_if_unvalidated(problem, obj) for problem in problems]
        problems += names.check_metadata(obj, self._name_syntax, self._served.namespaced)
        return SchemaResult(problems)

    def _downgrade_if_unvalidated(self, problem: Problem, obj: Object) -> Problem:
        if problem.stage is Stage.VALIDATION and any(
            server_rules.is_unvalidated(go_field, value, obj)
            for go_field, value in self._fields_along(problem.path, obj)
        ):
            message = f"{problem.message}, but the server may let it pass"
            return replace(problem, stage=Stage.NEVER, message=message)
        return problem

    def _fields_along(self, path: Path, value: Any) -> Iterator[tuple[str, Any]]:
        """Yields each `Type.field` on a path with its value, then its item if the path goes on."""
        schema: Object = {"$ref": self._served.definition}
        go_field = ""
        for step in path:
            if name := schema.get("$ref"):
                schema, go_field = self._definitions[name], f"{name.rpartition('.')[2]}.{step}"
            child = schema.get("items") or schema.get("additionalProperties")
            if not isinstance(child := schema.get("properties", {}).get(step, child), dict):
                return
            schema, value = child, value[step]
            yield go_field, value


def reference(name: str) -> str:
    return f"#/definitions/{name}"


class GoTypes:
    """A translator of OpenAPI definitions into JSON Schema that accepts what Go decodes.

    Go reads null as the zero value, anywhere.
    """

    def __init__(self, api: OpenApiSchemas, checks: KeywordChecks, strict: bool) -> None:
        self._api, self._checks, self._strict = api, checks, strict

    def definitions(self, root: str) -> Object:
        return {name: self._definition(name) for name in reachable(self._api.definitions, [root])}

    def _definition(self, name: str) -> Object:
        short = name.rpartition(".")[2]
        if name.endswith(".resource.Quantity"):
            node: Object = {"type": ["null", "number", "string"]}
            self._checks.attach(node, server_rules.check_quantity)
            return node
        if name.endswith(".intstr.IntOrString"):
            return {"type": ["null", "integer", "string"], **INTEGER_RANGES["int32"]}
        if name.endswith((".runtime.RawExtension", ".meta.v1.FieldsV1")):
            return {}
        return self._node(self._api.definitions[name], short if name.startswith("io.k8s.") else "")

    def _node(self, schema: Object, go_field: str) -> Object:
        """Translates one schema. `go_field` is a type's name, or `Type.field`."""
        if "$ref" in schema:
            # Wrapped, as Draft 7 ignores whatever stands beside a reference.
            return {"allOf": [{"$ref": reference(schema["$ref"])}]}
        node: Object = {}
        if schema.get("format") == "byte":
            self._checks.attach(node, server_rules.check_bytes)
            return node
        if "type" in schema:
            node["type"] = ["null", schema["type"]]
        if "enum" in schema and go_field not in server_rules.NOT_ENUMERATED:
            # Most of these fields get their default when they are empty.
            node["enum"] = list(dict.fromkeys([*schema["enum"], "", None]))
        if schema.get("format") == "date-time":
            self._checks.attach(node, server_rules.check_time)
        node |= INTEGER_RANGES.get(schema.get("format", ""), {})
        if "properties" in schema:
            node |= self._struct(schema, go_field)
        for key in ("items", "additionalProperties"):
            if isinstance(schema.get(key), dict):
                node[key] = self._node(schema[key], go_field)
        return node

    def _struct(self, schema: Object, name: str) -> Object:
        required = [
            key
            for key in schema.get("required", ())
            if f"{name}.{key}" not in server_rules.NOT_REQUIRED
        ]
        properties = {
            key: self._field(field, f"{name}.{key}", key in required)
            for key, field in schema["properties"].items()
        }
        closed = self._strict and not schema.get("x-kubernetes-preserve-unknown-fields")
        return {"properties": properties, "required": required, "additionalProperties": not closed}

    def _field(self, schema: Object, go_field: str, required: bool) -> Object:
        node = self._node(schema, go_field)
        if required:
            # To Go, empty text is no text. An aggregated API may see that differently.
            is_own_text = schema.get("type") == "string" and not go_field.startswith(".")
            node["not"] = {"enum": [None, ""] if is_own_text else [None]}
        if bounds := server_rules.BOUNDS.get(go_field):
            node |= bounds
        if check := server_rules.FIELD_CHECKS.get(go_field):
            self._checks.attach(node, check)
        if schema.get("x-kubernetes-list-type") in ("map", "set"):
            item = self._api.definitions.get(schema["items"].get("$ref"), {})
            defaults = {key: one.get("default") for key, one in item.get("properties", {}).items()}
            stage = Stage.VALIDATION if go_field in server_rules.MUST_BE_UNIQUE else Stage.NEVER
            if unique := uniqueness_check(schema, stage, defaults):
                self._checks.attach(node, unique)
        return node
