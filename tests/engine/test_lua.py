"""What scripts can use: gopher-lua's behaviour, and Sveltos' helpers."""

import pytest

from fleettui.engine.limits import CompileError, RuleError
from fleettui.engine.lua.sandbox import Sandbox

NOW = 1_767_236_400  # 2026-01-01T03:00:00Z
SANDBOX = Sandbox()
PRELUDE = """
local json, strings = require("json"), require("strings")
local function show(...)
  local texts = {}
  for index = 1, select("#", ...) do
    local value = select(index, ...)
    texts[index] = type(value) == "table" and json.encode(value) or tostring(value)
  end
  return table.concat(texts, " ")
end
"""


def run(source, obj=None, modules=None, **options):
    return SANDBOX.run(SANDBOX.compile(source, (modules or {}).get, **options), obj or {}, NOW)


def shown(code, obj=None):
    body = code if "return " in code else f"return {code}"
    return run(f"{PRELUDE} return {{message = show((function() {body} end)())}}", obj).message


def cases(table):
    rows = [line.strip().split("  =>  ") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("code", "expected"), rows, ids=[code for code, _ in rows])


@cases(r"""
    string.format("%d of %d", 2.9, "7")  =>  2 of 7
    string.format("%s %s %s %s", nil, 3, true, 1.5)  =>  nil 3 true 1.5
    string.format("%v %v %v %t", "a", 2, false, true)  =>  a 2 false true
    string.format("%.1f%% %03d %x %X %c", 12.34, 7, -255, "hi", 233)  =>  12.3% 007 -ff 6869 é
    string.format("|%3s|%-3s|%.2s|%q", "é", "é", "ééé", 'a"\n\1')  =>  |  é|é  |éé|"a\"\n\x01"
    string.format("%d %d %.2f %d", nil, true, "1.5")  =>  &{} %!d(lua.LBool=true) %!f(string=1.) %!d(MISSING)
    ("%d %s %g"):format(2^53, 1e15, 0.1 + 0.2)  =>  9007199254740992 1000000000000000 0.30000000000000004
    3, 6 / 2 .. "", 1e15, 1e21, 1234567.5, 1e-5  =>  3 3 1000000000000000 1e+21 1.2345675e+06 1e-05
    1 / 0, 0 / 0, table.concat({1e15, "x"}, "/")  =>  +Inf NaN 1000000000000000/x
    tonumber("75e4"), tonumber("1.5e3"), tonumber("0x1E"), tonumber(" 7 ")  =>  nil 1500 30 7
    tonumber(nil), tonumber("99999999999999999999"), tonumber("ff", 16)  =>  nil nil 255
    table.getn({1, 2}), table.maxn({[7] = 1}), unpack({3, 4})  =>  2 7 3 4
    math.mod(7, 4), math.pow(2, 3), math.log10(100), string.gfind("ab", ".")()  =>  3 8 2 a
    local t = {1, 2}; table.insert(t, 1, 0); table.insert(t, 3); return t  =>  [0,1,2,3]
    local t = {1, 2, 3}; return table.remove(t, 9), table.remove(t, 1), t  =>  nil 1 [2,3]
    local t = {}; table.insert(t, 5, "x"); return t[5], table.remove({})  =>  x nil
    table.concat({"a", "b"}, ",", 1, 9), ("ab"):rep(2), ("x"):rep(-1) == ""  =>  a,b abab true
    ("abc"):gsub("b", "%-%0%%"), ("100% x"):find("100%")  =>  a%-b%c nil
    local n = 0; for _ in ("aaa"):gmatch("^a") do n = n + 1 end; return n  =>  1
    "a\.b\-", [[a\.b]]  =>  a.b- a\.b
    local n = 0; for i = 1, 4 do if i < 3 then goto on end n = n + i ::on:: end return n  =>  7
    local A = {x = 1}; local o = setmetatable({}, A); A.__index = A; return o.x  =>  1
    local A = {__len = function() return 5 end}; return #setmetatable({}, A)  =>  5
    local A = {}; return getmetatable(setmetatable({}, A)) == A, getmetatable({})  =>  true nil
    function string.twice(s) return s .. s end; return ("a"):twice()  =>  aa
    xpcall(error, string.upper, "boom")  =>  false BOOM
    os.time({year = "2024", month = "02", day = "29", hour = "01", min = "08"})  =>  1709168880
    os.time(), require("os").time({year = 1970, month = 1, day = 1})  =>  1767236400 43200
    os.date("!%FT%H:%M:%SZ"), os.date("%c %Q", 0)  =>  2026-01-01T03:00:00Z 01 Jan 70 00:00 UTC %Q
    os.date("*t").year, parseTime("1970-01-01T02:00:00.5+01:00"), parseTime("x")  =>  2026 3600 nil
""")  # noqa: E501
def test_scripts_behave_as_on_gopher_lua(code, expected):
    assert shown(code) == expected


@pytest.mark.parametrize("length", [5, 12, 200])
def test_sort_keeps_the_order_of_equal_items(length):
    items = [{"key": index * 7 % 3, "id": index} for index in range(length)]
    message = shown(
        """table.sort(obj.items, function(a, b) return a.key < b.key end)
        local ids = {}
        for _, item in pairs(obj.items) do table.insert(ids, item.id) end
        return unpack(ids)""",
        {"items": items},
    )
    assert message.split() == [str(item["id"]) for item in sorted(items, key=lambda i: i["key"])]


@cases(r"""
    getLabel(obj, "app"), getLabel(obj, "x"), getLabel({}, "app")  =>  shop nil nil
    getAnnotation(obj, "a/b"), getAnnotation(obj, "app")  =>  c nil
    getResource({db = {1}}, "db"), getResource({}, "db")  =>  [1] nil
    base64Encode("\0\255é"), base64Decode("AP/D\nqQ==") == "\0\255é"  =>  AP/DqQ== true
    base64Decode("")  =>  nil the text is empty
    local value, why = base64Decode("a$b="); return value, type(why)  =>  nil string
    json.encode({b = {1, 0.5, true}, a = "<é\n", c = {}})  =>  {"a":"\u003cé\n","b":[1,0.5,true],"c":[]}
    json.encode(nil), json.encode(1234567.5), json.encode(1e21)  =>  null 1234567.5 1e+21
    json.encode({1, x = 2})  =>  nil cannot encode a table with mixed keys
    json.encode({[2] = 1})  =>  nil cannot encode a list with gaps or invalid keys
    json.encode({print})  =>  nil cannot encode a function
    local t = {}; t[1] = t; return (json.encode(t))  =>  nil
    json.decode('{"a": [1, null, "\\u00e9"], "b": null, "c": false}')  =>  {"a":[1,"é"],"c":false}
    json.decode("false"), json.decode("null"), json.decode("1e3")  =>  false nil 1000
    local value, why = json.decode("{"); return value, type(why)  =>  nil string
    json.decode(("["):rep(100000))  =>  nil nested deeper than the limit of 128 levels
    (json.decode(("9"):rep(400)))  =>  nil
    json.fromYAML("a: [yes, 2020-01-01]\nb: {c: 1}")  =>  {"a":[true,"2020-01-01"],"b":{"c":1}}
    json.fromYAML(""), json.fromYAML("3"), json.fromYAML("false")  =>  nil 3 false
    local value, why = json.fromYAML("a: ["); return value, type(why)  =>  nil string
    json.toYAML({b = {1}, a = "no"}) == 'a: "no"\nb:\n- 1\n', json.toYAML(3) == "3\n"  =>  true true
""")  # noqa: E501
def test_sveltos_helpers(code, expected):
    obj = {"metadata": {"labels": {"app": "shop"}, "annotations": {"a/b": "c"}}}
    assert shown(code, obj) == expected


@cases(r"""
    Compare("a", "b"), Compare("b", "b"), EqualFold("École", "éCOLE")  =>  -1 0 true
    Contains("a.c", "."), Contains("abc", "."), Contains("", "")  =>  true false true
    ContainsAny("abé", "xé"), ContainsAny("è", "é"), ContainsRune("é", 233)  =>  true false true
    Count("aaaa", "aa"), Count("né", ""), Count("", ""), Count("", "a")  =>  2 3 1 0
    Fields(" a\tb  c "), FieldsFunc("a1b", function(r) return r < 65 end), 0  =>  ["a","b","c"] ["a","b"] 0
    HasPrefix("abc", "ab"), HasSuffix("abc", ""), HasSuffix("c", "bc")  =>  true true false
    Index("éab", "b"), Index("a", "z"), IndexAny("abc", "cb"), IndexByte("ab", 98)  =>  3 -1 1 1
    IndexRune("a€", 8364), IndexFunc("a€", function(r) return r == 8364 end)  =>  1 1
    LastIndex("abab", "ab"), LastIndex("ab", ""), LastIndexAny("aéa.", "é")  =>  2 2 1
    LastIndexByte("aba", 97), LastIndexFunc("ab", function(r) return r == 0 end)  =>  2 -1
    Join({"a", 1, "b"}, "-"), Repeat("ab", 2), Map(function(r) return r + 1 end, "a😀")  =>  a-b abab b😁
    Replace("a.a.a", ".", "%", 1), Replace("aaa", "a", "b", -1)  =>  a%a.a bbb
    Replace("ab", "", "-", -1), Replace("ab", "", "-", 2), Replace("", "", "-", 5)  =>  -a-b- -a-b -
    Split("a,b,", ","), Split("", ","), Split("né", "")  =>  ["a","b",""] [""] ["n","é"]
    SplitN("a,b,c", ",", 2), SplitN("a", ",", 0)  =>  ["a","b,c"] nil
    SplitAfter("a,b", ","), SplitAfterN("a,b,c", ",", 2)  =>  ["a,","b"] ["a,","b,c"]
    Title("an é-b_c"), ToUpper("éßa"), ToLower("ÉA"), ToTitle("a")  =>  An É-B_c ÉßA éa A
    Trim("éaé", "é"), TrimLeft("xxax", "x"), TrimRight("xaxx", "x"), TrimSpace(" a\n")  =>  a ax xa a
    TrimPrefix("aab", "a"), TrimSuffix("ab", ""), TrimSuffix("ab", "b")  =>  ab ab a
    local function f(r) return r == 97 end return TrimFunc("aba", f), TrimLeftFunc("aba", f), TrimRightFunc("aba", f)  =>  b ba ab
""")  # noqa: E501
def test_strings_module(code, expected):
    body = code if code.startswith("local") else f"return {code}"
    assert shown(f"for name, f in pairs(strings) do _G[name] = f end {body}") == expected


def test_only_validations_have_metrics_and_call_evaluate():
    source = "function evaluate(o) return {healthy = o == obj and next(metrics) == nil} end"
    assert run(source, calls_evaluate=True).healthy is True
    assert run(source).lua_type == "nil"
    assert shown("metrics") == "nil"


@pytest.mark.parametrize("name", ["lfs", "io", "debug", "python"])
def test_other_modules_are_refused(name):
    with pytest.raises(CompileError, match=f"module '{name}' is not supported") as refusal:
        run(f"\nlocal m = require('{name}')")
    assert refusal.value.line == 2
    with pytest.raises(RuleError, match=f"line 1: module '{name}' is not supported"):
        run(f"local name = '{name}'; local m = require(name)")


def test_modules_that_require_each_other_are_an_error():
    with pytest.raises(RuleError, match="module 'a' requires itself"):
        run("require('a')", modules={"a": "require('b')", "b": "require('a')"})


def test_the_last_value_is_the_result_and_keys_match_in_any_case():
    returned = run("return 1, {Status = 'Progressing', MESSAGE = {}, since = 5, degradedAfter = 9}")
    assert returned == ("table", 0, "Progressing", None, 5, None, False, 9, False, False, None)
    assert run("return false").lua_type == "boolean"


def test_a_script_can_ask_to_run_again():
    returned = run("recheckAt(now + 9); recheckAt(now + 5); recheckAt(now - 1); os.time()")
    assert (returned.recheck_at, returned.read_clock) == (NOW + 5, True)


def test_a_message_survives_whole_up_to_a_limit():
    longest_condition = "é%41" * 8192
    assert run("return {message = obj.m}", {"m": longest_condition}).message == longest_condition
    assert run("return {message = ('x'):rep(1e6)}").message == "x" * 2**16 + "..."
    assert run("return {message = ('é'):sub(1, 1)}").message == "\ufffd"


@cases("""
    local x = obj.a.b  =>  attempt to index field 'a'
    string.find(nil, "x")  =>  bad argument #1 to 'find'
    string.match("x", "[a")  =>  malformed pattern
    table.insert(nil, 1)  =>  bad argument #1 to 'insert'
    table.sort({1, "a"})  =>  attempt to compare
    table.concat({true})  =>  invalid value
    getLabel(nil, "a")  =>  bad argument #1 to 'getLabel'
    error("é")  =>  é
""")
def test_an_error_names_the_line_of_the_script(code, expected):
    with pytest.raises(RuleError, match=f"^line 2: {expected}"):
        run(f"\n{code}")
    caught = run(f"return {{message = select(2, pcall(function()\n{code}\nend))}}").message
    assert caught.startswith(f"script:2: {expected}")


def test_an_error_in_a_tail_call_names_the_nearest_line_that_is_left():
    with pytest.raises(RuleError, match=r"^line 2: bad argument #1 to 'match'"):
        run("local function f() return string.match(nil, 'x') end\nf()")
    with pytest.raises(RuleError, match=r"^bad argument #1 to 'match'"):
        run("return string.match(nil, 'x')")


def test_a_syntax_error_has_its_line():
    with pytest.raises(CompileError, match="near 'then'") as refusal:
        run("local a = 1\nif then end")
    assert refusal.value.line == 2
