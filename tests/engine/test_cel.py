"""What CEL expressions mean: tables of expressions, with the outcomes that cel-go gives."""

import pytest

from fleettui.engine.cel import Expression, MissingField
from fleettui.engine.limits import CompileError, RuleError

RESOURCE = {
    "metadata": {"name": "web", "namespace": "shop", "labels": {"app": "web", "a/b": "c"}},
    "spec": {"replicas": 2, "ratio": 1.5, "paused": False, "ports": [80, 443], "none": None},
    "status": {
        "started": "2026-01-02T03:04:05Z",
        "conditions": [{"type": "Synced"}, {"type": "Ready", "status": "True"}],
    },
}


def table(text):
    return [line for line in text.splitlines() if line]


TRUE = table(r"""
has(resource.spec.replicas) && has(resource.spec.paused)
has(resource.spec.none)
!has(resource.spec.absent)
!has(resource.spec.none.x) && !has(resource.metadata.name.x) && !has(resource.spec.replicas.x)
has(resource.status.conditions[1].status) && has({'a': 1}.a)
resource.metadata.namespace == 'shop' && .resource.metadata.labels['a/b'] == "c"
resource.spec.replicas == 2.0 && resource.spec.replicas == 2u && dyn(2.0) == 2
resource.spec.replicas > 1.5 && resource.spec.ratio < 2 && resource.spec.ratio >= 1u
dyn(1) < 1.5 && dyn(-1) < 0u && dyn(18446744073709551615u) > 9223372036854775807
dyn(9007199254740993) == 9007199254740992.0 && 9007199254740993 != 9007199254740992
resource.spec.replicas != 'a' && resource.spec.replicas != null && resource.spec != null
resource.spec.none == null && resource.spec.paused != 0 && dyn(true) != 1 && dyn('a') != b'a'
resource.spec.ports == [80.0, 443.0] && resource.spec.ports != [80] && resource.spec.ports != {}
dyn({'a': [1]}) == {'a': [1.0]} && dyn({1: 'a'}) == {1u: 'a'} && dyn({1: 'a'}) != {true: 'a'}
resource.metadata.labels == {'a/b': 'c', 'app': 'web'} && {'a': 1} != {'b': 1}
80.0 in resource.spec.ports && !('80' in resource.spec.ports) && !(dyn(true) in [1])
'app' in resource.metadata.labels && !(1 in resource.metadata.labels) && 'none' in resource.spec
dyn({1: 'a'})[1u] == 'a' && dyn({1u: 'a'})[1.0] == 'a' && !(dyn(true) in {1: 'a'})
resource.spec.ports[1] == 443 && resource.spec.ports[dyn(0u)] == resource.spec.ports[dyn(0.0)]
resource.absent || true
true || resource.absent
!(resource.absent && false) && !(false && 1 / 0 == 1)
resource.spec.replicas || true
true ? true : resource.absent
false ? resource.absent : false ? false : true
resource.status.conditions.exists(c, c.status == 'True')
!resource.status.conditions.all(c, c.status == 'False')
[].all(x, false) && ![].exists(x, true)
[1, 2].exists_one(x, x > 1) && ![1, 2].exists_one(x, x > 0)
resource.metadata.labels.all(k, resource.metadata.labels[k] != '')
resource.metadata.labels.filter(k, k.contains('/')) == ['a/b']
{1u: 'a'}.all(k, type(k) == uint) && {true: 'a'}.all(k, k)
[1, 2, 3].map(x, x * 2) == [2, 4, 6] && [1, 2, 3].map(x, x != 2, x * 2) == [2, 6]
[[1], [2]].all(x, x.all(x, x > 0) && size(x) == 1) && [1].all(resource, resource == 1)
[1, 2].filter(x, [3].map(y, y).exists(z, z > x)) == [1, 2]
size('añ😀') == 3 && size(b'a\xff') == 2 && resource.spec.ports.size() == 2 && size({}) == 0
'web'.startsWith('w') && 'web'.endsWith('eb') && 'web'.contains('') && !'web'.contains('x')
resource.metadata.name.matches('^w.b$') && matches('abc', 'b') && !'a\n'.matches('^a$')
'a' + 'b' == 'ab' && b'a' + b'b' == b'ab' && [1] + resource.spec.ports == [1, 80, 443]
'a' < 'b' && b'a' <= b'a' && false < true
7 / 2 == 3 && -7 / 2 == -3 && -7 % 2 == -1 && 7u / 2u == 3u && 7.0 / 2.0 == 3.5
resource.spec.replicas-1 == 1 && 2 -1 == 1 && -resource.spec.ratio == -1.5 && 1 + 2 * 3 == 7
-1.0 / 0.0 == double('-Inf') && 0.0 / 0.0 != 0.0 / 0.0 && 1.5 + 1.5 == 3.0
-9223372036854775808 < 0 && 0x1F == 31 && 1e3 == 1000.0 && .5 == 0.5
int('-12') == -12 && int(1.9) == 1 && int(-1.9) == -1 && uint('3') == 3u && double('1e2') == 100.0
bool('true') && !bool('0') && bytes('ñ') == b'\xc3\xb1' && string(b'\xc3\xb1') == 'ñ'
string(true) == 'true' && string(2u) == '2' && string(resource.spec.replicas) == '2'
[2.0, 1.5, 100000.0, 1234567.0, 1e-5].map(x, string(x))[3] == '1.234567e+06'
string(2.0) == '2' && string(100000.0) == '100000' && string(1e-5) == '1e-05' && string(0.0) == '0'
type(resource) == map && type(resource.spec.ports) == list && type(resource.spec.none) == null_type
type(resource.spec.replicas) == int && type(resource.spec.ratio) == double && type(int) == type
type(duration('1s')) == google.protobuf.Duration && type('') == string && type(1 < 2) == bool
timestamp(resource.status.started) == timestamp('2026-01-02T04:04:05+01:00')
timestamp(resource.status.started) + duration('1h30m') > timestamp('2026-01-02T04:34:04Z')
timestamp('2026-01-02T00:00:00Z') - timestamp('2026-01-01T00:00:00Z') == duration('24h')
duration('1s') + timestamp(0) - duration('2s') == timestamp(-1) && int(timestamp(60)) == 60
string(duration('2m') - duration('500ms')) == '119.5s' && duration('0') < duration('1µs')
string(timestamp('2026-01-02T03:04:00.120Z')) == '2026-01-02T03:04:00.12Z'
string(timestamp('2026-01-02T03:04:00+02:00')) == '2026-01-02T03:04:00+02:00'
timestamp('2026-01-02T03:04:05.123456789Z').getMilliseconds() == 123
[timestamp(resource.status.started)].all(t, t.getMonth() == 0 && t.getDayOfWeek() == 5)
[timestamp(resource.status.started)].all(t, t.getDate() == 2 && t.getDayOfYear() == 1)
int(timestamp('1969-12-31T23:59:59.5Z')) == -1 && int(duration('-2s')) == -2000000000
timestamp(0).getHours('Asia/Tokyo') == 9 && timestamp(0).getFullYear('-01:00') == 1969
duration('90m').getHours() == 1 && duration('1.001s').getMilliseconds() == 1001
r'\d' == '\\d' && r'\' + 'a' == '\\a' && '\u00f1\x41\X41\101\?' == "ñAAA?" && '''a'b''' == "a'b"
'//' + "," + ']' == '//,]' // it's a comment
[1, 2,] == [1, 2] && {'a': 1,} == {'a': 1}
[1].all(nullable, nullable == 1) && [1].all(trueish, trueish == 1) && [1].all(index, index in [1])
""")

MISSING = [
    ("resource.spec.ports[2] == 1", "resource.spec.ports[2]"),
    ("resource.spec.ports[-1] == 443", "resource.spec.ports[-1]"),
    ("resource.status.readyReplicas >= 2", "resource.status.readyReplicas"),
    ("resource.absent.x == 1", "resource.absent"),
    ("has(resource.absent.x)", "resource.absent"),
    ("!has(resource.absent.x)", "resource.absent"),
    ("resource.spec.none.x == 1", "resource.spec.none.x"),
    ("resource.metadata.name.x == 1", "resource.metadata.name.x"),
    ("resource.absent == null", "resource.absent"),
    ("resource.absent != 1", "resource.absent"),
    ("resource.absent && true", "resource.absent"),
    ("false || resource.a || resource.b", "resource.a"),
    ("resource.absent ? true : true", "resource.absent"),
    ("size([resource.absent]) == 1", "resource.absent"),
    ("resource.absent.all(x, true)", "resource.absent"),
    ("resource.metadata.labels['tier'] == 'a'", "resource.metadata.labels['tier']"),
    ("resource.spec[resource.metadata.name]", "resource.spec[resource.metadata.name]"),
    ("resource.status.conditions[0].status == ''", "resource.status.conditions[0].status"),
    ("resource.status.conditions.all(c, c.status != '')", "resource.status.conditions[*].status"),
    ("resource.status.conditions.exists_one(c, c.x)", "resource.status.conditions[*].x"),
    ("resource.status.conditions.map(c, c.x) == []", "resource.status.conditions[*].x"),
]

FAILING = [
    ("resource.spec.replicas", "the result is int, not bool"),
    ("resource.spec.none", "the result is null_type, not bool"),
    ("resource.spec.replicas && true", "a condition is int"),
    ("resource.spec.none ? true : true", "a condition is null_type"),
    ("resource.spec.ports.all(p, p)", "a condition is int"),
    ("!resource.spec.replicas", "'!' does not apply to (int)"),
    ("resource.spec.replicas < 'a'", "'<' does not apply to (int, string)"),
    ("resource.spec.none < 1", "'<' does not apply to (null_type, int)"),
    ("resource.spec.paused < 1", "'<' does not apply to (bool, int)"),
    ("resource.spec.replicas + 1.0 == 3.0", "'+' does not apply to (int, double)"),
    ("resource.metadata.name * 3 == ''", "'*' does not apply to (string, int)"),
    ("dyn('%s') % resource == ''", "'%' does not apply to (string, map)"),
    ("'w' in resource.metadata.name", "'in' does not apply to (string, string)"),
    ("size(resource.spec.none) == 0", "size() does not apply to (null_type)"),
    ("int(resource.spec.none) == 0", "int() does not apply to (null_type)"),
    ("string(resource.spec) == ''", "string() does not apply to (map)"),
    ("resource.spec.ports.contains('a')", "contains() does not apply to (list, string)"),
    ("resource.metadata.name.all(c, true)", "all() does not apply to (string)"),
    ("has(resource.spec.ports.x)", "a list has no fields"),
    ("resource.spec.ports.x == 1", "a list has no fields"),
    ("resource.spec.ports[dyn(0.5)] == 80", "whole number"),
    ("resource.spec.ports[dyn(true)] == 443", "whole number"),
    ("resource.spec[resource.spec.none] == 1", "a map key cannot be null_type"),
    ("1 / 0 == 1 || resource.absent", "division by zero"),
    ("1 % 0 == 1", "division by zero"),
    ("9223372036854775807 + resource.spec.replicas > 0", "overflow"),
    ("-9223372036854775808 / -1 > 0", "overflow"),
    ("0u - 1u > 0u", "overflow"),
    ("int(1e19) > 0", "overflow"),
    ("uint(-1) > 0u", "overflow"),
    ("0.0 / 0.0 < 1.0", "NaN"),
    ("int(' 1') == 1", "invalid value in int()"),
    ("int('0x1') == 1", "invalid value in int()"),
    ("bool('yes')", "invalid value in bool()"),
    (r"string(b'\xff') == ''", "invalid value in string()"),
    ("duration(dyn('1d')) > duration('1s')", "invalid value in duration()"),
    ("duration(dyn('3000000h')) > duration('1s')", "overflow"),
    ("timestamp(dyn('2026-01-02')) > timestamp(0)", "invalid value in timestamp()"),
    ("timestamp(dyn('2026-02-30T00:00:00Z')) > timestamp(0)", "invalid value in timestamp()"),
    ("timestamp('9999-12-31T23:59:59Z') + duration('1s') > timestamp(0)", "overflow"),
    ("timestamp(0).getHours('Mars/Olympus') == 0", "invalid value in getHours()"),
    ("timestamp(0).getHours('../UTC') == 0", "invalid value in getHours()"),
    ("'a'.matches('(' + '')", "invalid pattern"),
]

REFUSED = [
    (" \n", "empty", 1),
    ("// nothing", "ends too soon", 1),
    ("true &&\nresource.a ==", "ends too soon", 2),
    ("true &&\n\nresource.a = 1", "unexpected '='", 3),
    ("true\nand true", "unexpected 'and'", 2),
    ("true &&\nresource.true\n== 1", "unexpected 'true'", 2),
    ("true\nfalse", "unexpected 'false'", 2),
    ("resource.?status == 1", "unexpected '?'", 1),
    ("resource{a: 1} == 1", "unexpected '{'", 1),
    ("true &&\n'open == 1", "not closed", 2),
    (r"'a'.matches('\d')", r"invalid escape \d", 1),
    (r"'\ud800' == ''", "invalid escape", 1),
    ("'''\n\n''' == obj", "undeclared variable 'obj' (declared: resource)", 3),
    ("true ||\nself.a", "undeclared variable 'self'", 2),
    ("[1].all(x, true) && x == 1", "undeclared variable 'x'", 1),
    ("True", "undeclared variable 'True'", 1),
    ("__import__('os') == 1", "unknown function __import__()", 1),
    ("resource.a\n  .lowerAscii() == ''", "unknown method lowerAscii()", 2),
    ("'{0}'.format(resource) == ''", "unknown method format()", 1),
    ("[1].reduce(r, i, 0, r + i) == 1", "unknown method reduce()", 1),
    ("[1].min() == 1", "unknown method min()", 1),
    ("contains('a', 'a')", "unknown function contains()", 1),
    ("size(1, 2) == 1", "size() takes 1 argument, not 2", 1),
    ("has(resource)", "has() takes one field selection", 1),
    ("has(resource['a'])", "has() takes one field selection", 1),
    ("has()", "has() takes one field selection", 1),
    ("[1].all(x)", "all() takes 2 arguments, not 1", 1),
    ("[1].map(x, 1, 2, 3) == []", "map() takes 2 or 3 arguments, not 4", 1),
    ("[1].exists(x.y, true)", "must be a simple name", 1),
    ("9223372036854775808 > 0", "number out of range", 1),
    ("1e999 > 0.0", "number out of range", 1),
]


def evaluate(source):
    return Expression(source).evaluate({"resource": RESOURCE})


@pytest.mark.parametrize("source", TRUE)
def test_true_and_its_negation_false(source):
    assert evaluate(source) is True
    assert evaluate(f"!({source}\n)") is False


@pytest.mark.parametrize("source", ["2 == 2.0", "1 < 1.5", "1u <= 1", "1 != 'a'", "1 != null"])
def test_literals_of_unlike_types_compare_as_dynamic_values_do(source):
    assert evaluate(source) is True


@pytest.mark.parametrize(("source", "path"), MISSING)
def test_a_missing_field_is_named(source, path):
    with pytest.raises(MissingField) as caught:
        evaluate(source)
    assert caught.value.path == path
    assert str(caught.value) == f"no such field: {path}"


@pytest.mark.parametrize(("source", "text"), FAILING)
def test_other_errors_are_not_missing_fields(source, text):
    with pytest.raises(RuleError) as caught:
        evaluate(source)
    assert not isinstance(caught.value, MissingField)
    assert text in str(caught.value)


@pytest.mark.parametrize(("source", "problem", "line"), REFUSED)
def test_refused_with_its_line(source, problem, line):
    with pytest.raises(CompileError) as caught:
        Expression(source)
    assert problem in str(caught.value)
    assert caught.value.line == line


def test_a_triple_quoted_string_keeps_its_line_breaks():
    assert evaluate("'''a\nb''' == 'a\\nb' && r'''\\\n''' == '\\\\\\n'")


def test_one_expression_serves_many_objects_and_variables():
    expression = Expression("a.n > b", variables=("a", "b"))
    assert [expression.evaluate({"a": {"n": n}, "b": 1}) for n in (1, 2)] == [False, True]
    with pytest.raises(RuleError, match="no value for the variable 'b'"):
        expression.evaluate({"a": {}})


def test_an_integer_past_int64_is_a_double():
    expression = Expression("type(resource) == double && resource > 1e19 && resource - 1.0 > 0")
    assert expression.evaluate({"resource": 2**70})


def test_only_what_is_read_has_to_be_json():
    resource = {"a": 1, "b": object()}
    assert Expression("resource.a == 1").evaluate({"resource": resource})
    with pytest.raises(RuleError, match="not JSON"):
        Expression("resource.b == 1").evaluate({"resource": resource})


def test_field_names_in_backticks():
    labels = "resource.metadata.labels"
    rule = f"{labels}.`a/b` == 'c' && has({labels}.`a/b`) && !has({labels}.`in`) && '`a`' != 'a'"
    assert Expression(f"{rule} && resource.`spec`.replicas == 2").evaluate({"resource": RESOURCE})
    with pytest.raises(MissingField, match=r"labels\.`a\.io/x-y`"):
        Expression(f"{labels}.`a.io/x-y` == ''").evaluate({"resource": RESOURCE})
    for misplaced in ("`resource`.a", "resource.`size`()", "resource.a`b`"):
        with pytest.raises(CompileError, match="only a field's name may be in backticks"):
            Expression(misplaced)
