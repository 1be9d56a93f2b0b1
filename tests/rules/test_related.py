"""Rules that look up related objects, in files and in a monitor."""

import json

import pytest
import yaml

from fleettui.engine.library import RuleLibrary
from fleettui.model.objects import GroupVersionKind
from tests.rules.rule_files import validation, write
from tests.support import objects
from tests.support.command import entry, fleettui, report
from tests.support.monitoring import ScriptedSource, catch_up, monitor_over
from tests.support.sveltos import resource

PASSWORD = "tr0ub4dor-and-3"
PRELUDE = """
local maps, nodes = require("related/ConfigMap"), require("related/core/Node")
local function names(list)
  local found = {}
  for index, each in ipairs(list) do found[index] = each.metadata.name end
  return "[" .. table.concat(found, " ") .. "]"
end
"""
WIDGET = resource("example.io/v1", "Widget", "one", "shop")


def config_map(name, namespace="shop", **labels):
    return resource("v1", "ConfigMap", name, namespace, {"labels": labels}, data={"own": name})


OTHERS = [
    config_map("b", app="web", tier="back"),
    config_map("a", app="web"),
    config_map("c", "data", app="web"),
    resource("v1", "Node", "big"),
]


def showing(folder, code):
    script = f"{PRELUDE} return {{status = 'Healthy', message = tostring({code})}}"
    write(folder / "rules/example.io/Widget/health.lua", script)
    return folder / "rules"


def judged(folder, code, others=OTHERS):
    """The widget's status and message, which `rules eval` and `report -f` must agree on."""
    rules = showing(folder, code)
    path = write(folder / "objects.yaml", yaml.safe_dump_all([WIDGET, *others]))
    tried = json.loads(fleettui("rules", "eval", "-o", "json", "--rules", rules, path).stdout)[0]
    found = entry(
        report("-f", path, "--rules", rules, "--kind", "widget")["files"], "Widget", "one"
    )
    assert (found["status"], found["message"]) == (tried["status"], tried["message"])
    return found["status"], found["message"]


def test_what_lookups_find(tmp_path):
    expected = {
        "maps.get('a').data.own": "a",
        "tostring(maps.get('c'))": "nil",
        "maps.get('c', 'data').data.own": "c",
        "nodes.get('big').kind": "Node",
        "names(nodes.list())": "[big]",
        "names(maps.list({}))": "[a b]",
        "names(maps.list({app = 'web'}, '*'))": "[c a b]",
        "names(maps.list('app=web,!tier'))": "[a]",
        "names(maps.list({matchExpressions = {{key = 'tier', operator = 'Exists'}}}))": "[b]",
        "names(maps.list({matchLabels = {app = 'db'}}))": "[]",
    }
    code = f"table.concat({{{', '.join(expected)}}}, '|')"
    assert judged(tmp_path, code) == ("Healthy", "|".join(expected.values()))


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("pcall(require('related/Service').list)", "the files have no Service objects"),
        ("maps.get('a', 'unsaved')", "the files have nothing in namespace unsaved"),
        ("maps.list({app = {}})", "line 8: related/ConfigMap: the value of a label must be text"),
        ("maps.get('a', '*')", "get() needs the name of one namespace"),
        ("require('related/' .. 'Pod').list()", "module 'related/Pod' is not supported"),
        ("pcall(function() while true do maps.get('x') end end)", "limit of 200 lookups"),
        ("pcall(function() while true do maps.list(nil, '*') end end)", "500 related objects"),
    ],
)
def test_a_lookup_that_cannot_be_answered_is_unknown(tmp_path, code, said):
    status, message = judged(tmp_path, code)
    assert (status, said in message) == ("Unknown", True), message


def test_a_script_gets_no_secret(tmp_path):
    metadata = {"annotations": {"copy": PASSWORD}}
    secret = resource("v1", "Secret", "key", "shop", metadata, stringData={"word": PASSWORD})
    spec = {"containers": [{"name": "app", "env": [{"name": "DB_PASSWORD", "value": PASSWORD}]}]}
    found = "{require('related/Secret').get('key'), require('related/Pod').list()}"
    # Reversed, it would get past the redaction of messages.
    code = f"require('json').encode({found}):reverse()"
    _, message = judged(tmp_path, code, [secret, resource("v1", "Pod", "p", "shop", spec=spec)])
    assert PASSWORD not in message[::-1]
    assert json.loads(message[::-1])[0]["metadata"] == {"name": "key", "namespace": "shop"}


def test_a_misspelt_kind_is_refused(tmp_path):
    done = fleettui("rules", "list", "--rules", showing(tmp_path, "require('related/Deployment')"))
    assert done.returncode == 2
    assert "health.lua:8" in done.stderr
    assert "did you mean related/apps/Deployment?" in done.stderr


def test_the_printed_role_covers_declared_kinds(tmp_path):
    rules = showing(tmp_path, "require('related/ServiceAccount')")
    assert "serviceaccounts" in fleettui("manifests", "rbac", "--rules", rules).stdout


async def test_only_the_scripts_that_asked_run_again(tmp_path):
    script = "return {healthy = #require('related/ConfigMap').list({app = obj.metadata.name}) > 0}"
    library = RuleLibrary([write(tmp_path / "rule.yaml", validation("set-up", script=script))])
    source = ScriptedSource("prod", kinds=map(GroupVersionKind.of, (WIDGET, OTHERS[0])))
    monitor = monitor_over(source, library)
    [rule], cluster = library.rules.validations, monitor.fleet.clusters["prod"]
    source.put("prod", *(resource("example.io/v1", "Widget", f"w{n}", "shop") for n in range(50)))
    source.put("prod", objects.pod("bystander"))

    async def after_a_change():
        before = rule.runs.count
        await source.recheck()
        catch_up(monitor)
        healthy = [r.name for r in cluster.judged() if r.name[0] == "w" and r.status == "Healthy"]
        return rule.runs.count - before, healthy

    source.put("prod", config_map("a", app="w1"), config_map("b", "data", app="w2"))
    assert await after_a_change() == (1, ["w1"])
    source.put("prod", config_map("a", app="w3"))
    assert await after_a_change() == (2, ["w3"])
    source.delete("prod", config_map("a"))
    assert await after_a_change() == (1, [])

    source.set_outage("prod", "no route")
    source.put("prod", config_map("a", app="w4"))
    assert await after_a_change() == (0, [])
    source.set_outage("prod", "")
    catch_up(monitor)
    assert [r.status for r in cluster.judged() if r.name == "w4"] == ["Healthy"]
