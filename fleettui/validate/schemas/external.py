"""The schemas from a `-schema-location`, which are taken as they are written."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import jsonschema_rs

from fleettui.model.objects import GroupVersionKind, Object, value_at
from fleettui.validate.results import Stage
from fleettui.validate.schemas import formats, names
from fleettui.validate.schemas.openapi import builtin_api
from fleettui.validate.schemas.schema import KeywordChecks, SchemaResult, UnusableSchemaError

_DATA_KEYWORDS = ("const", "default", "enum", "example", "examples")
_NAMED_SCHEMAS = ("properties", "patternProperties", "definitions", "$defs")
_ISO_DURATION = re.compile(r"P(?=.)(\d+Y)?(\d+M)?(\d+W)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?([\d.]+S)?)?")


class ExternalSchema:
    """A compiled JSON Schema file."""

    def __init__(
        self, schema: Any, uri: str, fetch: Callable[[str], Any], kind: GroupVersionKind
    ) -> None:
        """Compiles a schema. `fetch` gives the schema at a URI that this one refers to."""
        self._checks = KeywordChecks()
        if not isinstance(schema, dict):
            raise UnusableSchemaError("it is not a JSON object")
        try:
            self._root = self._adapt(schema)
            self._root.setdefault("$schema", "http://json-schema.org/draft-04/schema#")
            self._validator = jsonschema_rs.validator_for(
                self._root,
                base_uri=uri,
                retriever=lambda other: self._adapt(fetch(other)),
                keywords=self._checks.keywords(),
                formats={"duration": _is_duration},
            )
        except (ValueError, TypeError, RecursionError, jsonschema_rs.ReferencingError) as error:
            raise UnusableSchemaError(str(error).partition("\n")[0][:300]) from None
        served = builtin_api().served
        self._builtin = next(
            (one for one in served if one.kind.group_kind == kind.group_kind), None
        )

    def check(self, obj: Object) -> SchemaResult:
        problems = self._checks.problems(self._validator, self._root, obj)
        if self._builtin:
            syntax = names.builtin_name_syntax(self._builtin.kind, is_bundled=False)
            problems += names.check_metadata(obj, syntax, self._builtin.namespaced)
            return SchemaResult(problems)
        # Nothing says that this is a custom resource: a Kustomization, for one, needs no name.
        problems += names.check_metadata(obj, None, namespaced=True)
        problems += (
            replace(problem, path=("metadata", "name"), stage=Stage.NEVER)
            for problem in names.SUBDOMAIN.check(value_at(obj, "metadata", "name"))
        )
        return SchemaResult(problems)

    def _adapt(self, schema: Any) -> Any:
        """Returns a copy of a schema whose patterns are checked by RE2.

        Those that come from CRDs are often not ECMAScript.
        """
        if isinstance(schema, list):
            return [self._adapt(item) for item in schema]
        if not isinstance(schema, dict):
            return schema
        node = {}
        for key, value in schema.items():
            if key in _NAMED_SCHEMAS and isinstance(value, dict):
                node[key] = {name: self._adapt(one) for name, one in value.items()}
            else:
                node[key] = value if key in _DATA_KEYWORDS else self._adapt(value)
        pattern = node.get("pattern")
        if isinstance(pattern, str) and (check := formats.pattern_check(pattern)):
            del node["pattern"]
            self._checks.attach(node, check)
        return node


def _is_duration(text: str) -> bool:
    return formats.is_duration(text) or bool(_ISO_DURATION.fullmatch(text))
