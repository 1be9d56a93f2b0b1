"""Sveltos' modules `sprig` and `runes`. The expected values are worked out from their Go source."""

import pytest

from fleettui.engine.limits import LimitError, RuleError
from tests.engine.test_lua import cases, run, shown

MODULES = 'local sprig, runes = require("sprig"), require("runes") '


@cases(r"""
    sprig.empty({}), sprig.empty(0), sprig.empty("0"), sprig.coalesce(nil, "", 4)  =>  true true false 4
    sprig.all({1, ""}), sprig.any({0, "a"}), sprig.all({})  =>  false true true
    sprig.compact({1, "", false, "b"}), sprig.uniq({2, 1, 2, "1"})  =>  [1,"b"] [2,1]
    sprig.ternary("a", false, false), sprig.plural("pod", "pods", 2)  =>  false pods
    sprig.ago(now - 3725), sprig.duration("95"), sprig.duration(-3600)  =>  1h2m5s 1m35s -1h0m0s
    sprig.trunc(2, "hello"), sprig.trunc(-2, "hello"), sprig.substr(1, 3, 12345)  =>  he lo 23
    sprig.abbrev(5, "hello world"), sprig.nospace(" a b"), sprig.cat("a", nil, 2)  =>  he... ab a 2
    sprig.quote({"a", 1}), sprig.squote({true}), sprig.sortAlpha({"b", 10, 9})  =>  "a" "1" 'true' ["10","9","b"]
    {sprig.nindent(2, "a\nb")}, sprig.round(2.346, 2), sprig.round("2.5", 0)  =>  ["\n  a\n  b"] 2.35 3
    sprig.b64enc("\255"), #sprig.b64dec("/w=="), sprig.sha256sum(""):sub(1, 8)  =>  /w== 1 e3b0c442
    sprig.base("a/b/"), sprig.dir("a/b"), sprig.ext("a.tar.gz"), sprig.clean("//a/../b")  =>  b a .gz /b
    sprig.regexMatch("^v\\d+$", "v12"), sprig.regexFind("[0-9]+", "a12b3")  =>  true 12
    sprig.regexMatch("(", "") == nil, select(2, sprig.regexMatch("(", "")):sub(1, 13)  =>  true error parsing
    sprig.regexFindAll("a*", "baab", -1), sprig.regexFindAll(".", "éab", 2)  =>  ["","aa",""] ["é","a"]
    sprig.regexSplit("z+", "pizza", -1), sprig.regexSplit("", "éa", -1)  =>  ["pi","a"] ["é","a"]
    sprig.regexSplit(",", "a,b,", 2), sprig.regexSplit(",", "a,", -1)  =>  ["a","b,"] ["a",""]
    sprig.regexReplaceAll("a(?P<n>x*)b", "-ab-axxb-", "${1}W$1W$n$$")  =>  -W$-xxWxx$-
    sprig.regexReplaceAllLiteral("x+", "axxb", "$0")  =>  a$0b
    sprig.semverCompare(">=1", "latest")  =>  nil Invalid Semantic Version
    sprig.semverCompare(">>1", "1")  =>  nil improper constraint: >>1
    runes.runecount("héé"), runes.runeat("hé", 2), runes.runeat("hé", 3)  =>  3 233 nil
    runes.runerange("héllo", 2, 4), runes.reverserunes("hé"), runes.runeindex("éa", 97)  =>  él éh 2
    runes.runeslice("aé"), runes.runestring(97, 233), runes.runesplit("a,b", 44)  =>  [97,233] aé ["a","b"]
    runes.isdigit(55), runes.isupper(97), runes.isspace(9), runes.toupper(233)  =>  true false true 201
    runes.isvalidutf8("\255"), runes.bytetostring(runes.stringtobytes("é"))  =>  false é
""")  # noqa: E501
def test_functions(code, expected):
    assert shown(f"{MODULES} return {code}") == expected


@pytest.mark.parametrize(
    ("constraint", "good", "bad"),
    [
        (">=1.28", "v1.28.0 1.30.1+k3s1", "1.27.9 v1.29.3-eks-1"),
        (">= 1.28.0-0", "v1.29.3-eks-1 1.28.0-rc.1", "1.27.9-gke.1"),
        (">1.2, <=2", "1.3.0 2.9.9", "1.2.9 3.0.0"),
        ("~1.2.3 || ^0.4.1", "1.2.9 0.4.2", "1.3.0 1.2.2 0.5.0"),
        ("^1.2", "1.9.0", "2.0.0 1.1.0"),
        ("1.2 - 1.4.5", "1.2.0 1.4.5", "1.4.6"),
        ("1.x !=1.3", "1.0.0 1.4", "1.3.7 2"),
        (">1.0.0-rc.2", "1.0.0-rc.10 1.0.0", "1.0.0-rc.2 1.0.0-beta"),
        ("*", "0.0.1", "1.0.0-rc.1"),
    ],
)
def test_version_constraints(constraint, good, bad):
    for version in f"{good} {bad}".split():
        said = shown(f'{MODULES} return sprig.semverCompare("{constraint}", "{version}")')
        assert said == str(version in good.split()).lower(), version


@pytest.mark.parametrize(
    ("code", "error", "said"),
    [
        ('sprig.bcrypt("x")', RuleError, "line 1: sprig.bcrypt: this function is not supported"),
        ("runes.nope()", RuleError, "runes.nope: this function is not supported"),
        ("sprig.trunc(2)", RuleError, r"sprig.trunc: bad argument #2 \(string expected, got nil"),
        ("sprig.round(1, 999)", RuleError, "out of range"),
        ('sprig.regexFindAll("a", "a", 1e30)', RuleError, "sprig.regexFindAll"),
        ('sprig.indent(1e9, "a")', LimitError, "2,048 KiB"),
        ('sprig.regexReplaceAll("", ("a"):rep(5e4), ("b"):rep(5e4))', LimitError, "2,048 KiB"),
        ('pcall(sprig.regexMatch, "(a|b){900}c", ("a"):rep(1e5))', LimitError, "one search"),
    ],
)
def test_errors_name_their_cause(code, error, said):
    with pytest.raises(error, match=said):
        run(MODULES + code)


def test_a_run_changes_the_modules_only_for_itself():
    assert run('require("sprig") sprig.empty = 1 return {message = sprig.empty}').message == 1
    assert shown(f"{MODULES} return sprig.empty(0), getmetatable(sprig)") == "true false"


def test_a_rule_trees_own_module_of_that_name_still_wins():
    own = {"sprig": "return {mine = 'yes'}"}
    assert run("return {message = require('sprig').mine}", modules=own).message == "yes"
