"""The CRD of a health rule and the reader of rule files must not drift apart."""

import pytest

from fleettui.documents.documents import Document
from fleettui.documents.objects import read_objects
from fleettui.engine.loading.validations import read_validation
from fleettui.engine.lua.sandbox import Sandbox
from fleettui.model.errors import InputError
from tests.validate.mutations import mutate, mutations
from tests.validate.samples import CORPUS, stream

# A schema cannot tell whether code compiles.
CODE = ("script", "rule")


@pytest.fixture
def rule():
    objects = (document.value for document in read_objects([CORPUS / "custom.yaml"]))
    return next(obj for obj in objects if obj["kind"] == "GlobalHealthValidation")


def loads(obj, sandbox):
    try:
        read_validation(Document(obj, "rule"), sandbox)
    except InputError:
        return False
    return True


def test_every_rule_that_the_crd_allows_can_be_loaded(validate, rule):
    changes = (one for one in mutations(rule) if one[0][-1] not in CODE)
    rules = [rule, *(mutate(rule, *change) for change in changes)]
    results = validate("-strict", "-verbose", "-output", "json", input=stream(*rules)).resources
    allowed = [obj for obj, one in zip(rules, results, strict=True) if not one["msg"]]
    assert allowed[0] is rule
    sandbox = Sandbox()
    assert [obj for obj in allowed if not loads(obj, sandbox)] == []
