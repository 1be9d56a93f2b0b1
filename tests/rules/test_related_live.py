"""Rules that look up related objects, on a real API server."""

import contextlib
import time

import pytest

from fleettui.cli.integrations import all_integrations
from fleettui.engine.library import RuleLibrary
from fleettui.kube.kubeconfig import KubeconfigFiles
from fleettui.model.selectors import Selector
from fleettui.sources.live import LiveSource
from fleettui.sources.settings import Scope, Settings
from tests.access.watching import QUICK, View, grant
from tests.rules.rule_files import validation, write
from tests.support import objects
from tests.support.command import fleettui
from tests.support.control_plane import TOKENS, write_kubeconfig
from tests.support.monitoring import monitor_over
from tests.support.sveltos import resource, secret


@pytest.fixture(scope="module")
def server(planes):
    [started] = planes.start("related")
    yield started
    started.stop()


@pytest.fixture
def namespace(server):
    """It has the ServiceAccount `robot`, which the rules judge."""
    name = server.namespace()
    server.apply(resource("v1", "ServiceAccount", "robot", name, {"labels": {"team": "a"}}))
    return name


def needs(folder, namespace, kind, arguments="'key'"):
    script = f"return {{healthy = require('related/{kind}').get({arguments}) ~= nil}}"
    rule = validation("needs", kind="ServiceAccount", group="", script=script, namespace=namespace)
    return write(folder / "rule.yaml", rule)


@contextlib.asynccontextmanager
async def watching(kubeconfig, rules, scope):
    files, library = KubeconfigFiles.find(kubeconfig), RuleLibrary([rules])
    settings = Settings(contexts=tuple(files.config.contexts), scope=scope, timing=QUICK)
    source = LiveSource(files, settings, library, all_integrations(), time.time)
    async with monitor_over(source, library, settings).running() as monitor:
        yield View(monitor, settings.contexts[0])


def watches(view, kind):
    return [key.purpose for key in view.cluster.coverage.watches if key.kind.kind == kind]


async def test_a_verdict_follows_an_object_outside_the_scope(server, namespace, tmp_path):
    elsewhere = server.namespace()
    key = secret("key", elsewhere, word="tr0ub4dor")
    rules = needs(tmp_path, namespace, "Secret", f"'key', '{elsewhere}'")
    scope = Scope((namespace,), ("sa",), Selector.parse("team=a"))
    async with watching(server.kubeconfig, rules, scope) as view:
        await view.shows("ServiceAccount", robot="Degraded")
        server.apply(key)
        await view.shows("ServiceAccount", robot="Healthy")
        assert [record.kind.kind for record in view.cluster.judged()] == ["ServiceAccount"]
        server.delete(key)
        await view.shows("ServiceAccount", robot="Degraded")

        needs(tmp_path, namespace, "Namespace", f"'{elsewhere}'")
        await view.shows("ServiceAccount", robot="Healthy")
        assert watches(view, "Secret") == []


async def test_a_kind_that_is_watched_anyway_gets_no_second_watch(server, namespace, tmp_path):
    rules = needs(tmp_path, namespace, "Pod")
    async with watching(server.kubeconfig, rules, Scope((), ("sa", "pod"))) as view:
        await view.shows("ServiceAccount", robot="Degraded")
        server.apply(objects.pod("key", namespace))
        await view.shows("ServiceAccount", robot="Healthy")
        assert watches(view, "Pod") == [""]


async def test_a_forbidden_kind_is_neither_green_nor_degraded(server, namespace, tmp_path):
    kubeconfig = write_kubeconfig(tmp_path / "config", server, user={"token": TOKENS["alice"]})
    rules = needs(tmp_path, namespace, "ConfigMap")
    grant(server, "alice", ["serviceaccounts"], namespace=namespace)
    options = "--kubeconfig", kubeconfig, "--rules", rules, "-n", namespace, "--kind", "sa"
    async with watching(kubeconfig, rules, Scope((namespace,), ("sa",))) as view:
        await view.becomes("Live")
        await view.shows("ServiceAccount", robot="Unknown")
        done = fleettui("gate", *options, "--timeout", "0s")
        assert done.returncode == 3
        assert "cannot look up ConfigMap objects: listing them is forbidden" in done.stdout

        grant(server, "alice", ["serviceaccounts", "configmaps"], namespace=namespace)
        await view.shows("ServiceAccount", robot="Degraded")
        assert fleettui("gate", *options, "--timeout", "0s").returncode == 1
        server.apply(resource("v1", "ConfigMap", "key", namespace))
        await view.shows("ServiceAccount", robot="Healthy")
    assert fleettui("gate", *options, "--timeout", "0s").returncode == 0


def test_a_kind_that_is_not_served_is_unknown(server, namespace, tmp_path):
    rules = needs(tmp_path, namespace, "example.io/Gizmo")
    options = "--kubeconfig", server.kubeconfig, "--rules", rules, "--kind", "sa"
    done = fleettui("gate", *options, "--timeout", "0s")
    assert (done.returncode, "does not serve that kind" in done.stdout) == (3, True)
