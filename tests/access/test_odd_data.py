"""Whatever a cluster says stays text, and crashes nothing."""

import json
import random
import shlex
import time

from fleettui.analysis.explanation.objects import FetchedEvents, explain
from fleettui.analysis.explanation.text import as_text
from fleettui.demo.server import SimulatedFleet
from fleettui.documents.writing import to_yaml
from fleettui.outputs.tables import fleet_tables
from fleettui.sources.fetches import fetch_events
from tests.access.watching import watching
from tests.support import objects
from tests.support.command import entry, fleettui, report
from tests.support.control_plane import free_port
from tests.support.scraping import scrape, values
from tests.support.terminal import Terminal

ESCAPES = "\x1b]0;owned\x07\x1b[2J\x9b31m\u202e"
MESSAGE = f"[bold]\u65e5\u672c[/nope] {ESCAPES} end"
NAME = "[red]a'; $(b) \"\\\x1b[31m\nz"
WRONG = [None, 7, -1.5, 10**30, True, "", "x", [], [None], [[1]], {}, {"name": []}]


def has_raw_escapes(text):
    return any(raw in text for raw in ("\x1b]0;owned", "\x9b", "\u202e"))


def test_escapes_brackets_and_wide_characters_stay_text(tmp_path):
    """Simulated, because a real server refuses such a name, and has no logs to give."""
    kubeconfig, port, log = tmp_path / "config", free_port(), tmp_path / "log"
    with SimulatedFleet() as fleet:
        cluster = fleet.add_cluster("[b]odd")
        pod = objects.pod(NAME, status=objects.waiting("CreateContainerConfigError", MESSAGE))
        cluster.put(pod)
        cluster.logs = lambda *_: [f"logged {MESSAGE}"]
        kubeconfig.write_text(json.dumps(fleet.kubeconfig()))
        options = ["--kubeconfig", kubeconfig, "--log-file", log]

        with Terminal(*options, "--metrics-address", f"127.0.0.1:{port}", size=(200, 40)) as screen:
            screen.sees("[b]odd", "[red]a'", "[bold]\u65e5\u672c[/nope]", r"\x1b]0;owned")
            screen.press("enter")
            screen.sees("Deciding rule", "[/nope]")
            screen.press("C")
            words = shlex.split(screen.until(lambda: screen.clipboard))
            assert words[-2:] == ["describe", "pod/[red]a'; $(b) \"\\\\x1b[31m z"]
            screen.press("y")
            screen.sees("apiVersion: v1")
            cluster.put(objects.pod(NAME))
            screen.press("escape", "l")
            screen.sees("logged [bold]")
            cluster.put(pod)
            screen.until(lambda: values(scrape(port), "fleettui_resource_health"))
            assert not has_raw_escapes(bytes(screen.output).decode(errors="replace"))
            samples = scrape(port)
        assert values(samples, "fleettui_resource_health", cluster="[b]odd", kind="Pod") == [1]
        assert all(value.isprintable() for each in samples for value in each.labels.values())

        table = fleettui("report", *options).stdout
        assert "[bold]\u65e5\u672c[/nope]" in table
        assert not has_raw_escapes(table + log.read_text())
        assert ESCAPES in entry(report(*options)["[b]odd"], "Pod", NAME)["message"]


async def test_an_event_of_several_megabytes_and_broken_characters(
    server, namespace, gateway, kubeconfig
):
    padding = b"\xff" + "\u65e5".encode() * 2_000_000
    gateway.rewrite = lambda asked, data: data.replace(b"PADDING", padding)
    async with watching(kubeconfig, namespace) as view:
        await view.until(lambda: gateway.watching("pods"))
        server.set_status(
            objects.pod("web", namespace), objects.crashing() | {"message": "PADDING"}
        )
        await view.shows(web="Degraded")
        [pod] = view.cluster.judged()
        assert len(pod.open()["status"]["message"]) == 2_000_001
        assert len(gateway.asked("list", "pods")) == 1


async def test_deep_nesting_is_cut_off_and_at_worst_costs_its_kind(namespace, gateway, kubeconfig):
    def nest(levels):
        nested = b'"spec":{"deep":' + b"[" * levels + b"]" * levels + b","
        gateway.rewrite = lambda asked, data: data.replace(b'"spec":{', nested)

    nest(600)
    async with watching(kubeconfig, namespace) as view:
        await view.shows(web="Healthy")
        [pod] = view.cluster.judged()
        assert "nested deeper than 200 levels" in to_yaml(pod.open())
    nest(200_000)
    async with watching(kubeconfig, namespace, ("pod", "deployment")) as view:
        await view.becomes("Partial", "Pod: an object is nested too deeply")


def spoil(value, chance, rate):
    if isinstance(value, dict):
        pairs = value.items()
        return {
            k: chance.choice(WRONG) if chance.random() < rate else spoil(v, chance, rate)
            for k, v in pairs
        }
    return [spoil(each, chance, rate) for each in value] if isinstance(value, list) else value


async def test_null_and_wrongly_typed_fields_crash_nothing(server, namespace, gateway, kubeconfig):
    """Each list holds spoiled copies of real objects, which keep their owners and labels."""
    chance, web = random.Random(0), objects.deployment("web", namespace)
    server.apply(web)
    [pod, _] = objects.set_pods(server, web, objects.crashing())
    server.apply(objects.warning(pod, "BackOff", "restarting"))
    spec = {"selector": {"app": "web"}, "ports": [{"port": 80}]}
    server.apply({"apiVersion": "v1", "kind": "Service", "metadata": web["metadata"], "spec": spec})
    names = set()

    def spoiled(item, number):
        copy = spoil(item, chance, chance.choice([0.02, 0.1, 0.3]))
        name = item["metadata"]["name"] + f"-{number}" * bool(number)
        names.update([name] * ("containers" in item.get("spec", ())))
        metadata = spoil(item["metadata"], chance, 0.1) | {"name": name, "namespace": namespace}
        return copy | {"metadata": metadata}

    def rewrite(asked, data):
        if asked.verb != "list" or namespace not in asked.path:
            return data
        listed = json.loads(data)
        items = [spoiled(item, number) for item in listed["items"] for number in range(60)]
        return json.dumps(listed | {"items": items}).encode()

    gateway.rewrite = rewrite
    async with watching(kubeconfig, namespace, kinds=()) as view:
        await view.becomes("Live")
        await view.monitor.synced()
        fleet, now = view.monitor.fleet, time.time()
        assert set(view.statuses()) == names
        assert fleet.problems
        assert pod["metadata"]["name"] in fleet_tables(fleet, now)
        for record in view.cluster.judged():
            assert record.name in as_text(explain(fleet, record, FetchedEvents(), now))


async def test_of_too_many_events_the_newest_are_kept(server, namespace, monkeypatch):
    monkeypatch.setattr("fleettui.sources.fetches.MOST_EVENTS", 2)
    pod = server.get("v1", "Pod", "web", namespace)
    for name, age in zip("abc", (30, 20, 10), strict=True):
        event = objects.warning(pod, name, "failed") | {"lastTimestamp": objects.ago(age)}
        server.apply(event | {"metadata": {"name": name, "namespace": namespace}})
    async with watching(server.kubeconfig, namespace) as view:
        await view.shows(web="Healthy")
        [record] = view.cluster.judged()
        events = await fetch_events(view.cluster, view.monitor.source.client(server.name), record)
    assert [event.reason for event in events] == ["c", "b"]
