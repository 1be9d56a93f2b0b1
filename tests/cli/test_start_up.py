"""What the process loads as it starts, and how it ends if it is interrupted meanwhile."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import termios
import time
import tomllib

import psutil
import pytest

from tests.access.watching import Plugin
from tests.support import objects
from tests.support.binaries import ROOT
from tests.support.command import COMMAND
from tests.support.terminal import Terminal
from tests.support.waiting import wait_for

ENTER_SCREEN, LEAVE_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"

# Python runs this before fleettui. It logs each import, and can hold one up.
SITECUSTOMIZE = """
import os, signal, sys, threading, time

signal.signal(signal.SIGINT, signal.default_int_handler)  # as under an interactive shell
folder = os.path.dirname(__file__)
log = open(f"{folder}/imports", "w", buffering=1)

class Spy:
    def find_spec(self, name, *_):
        print(name, threading.current_thread().name, file=log)
        if name == os.environ.get("HOLD_IMPORT"):
            for _ in range(6000):
                if os.path.exists(f"{folder}/go"):
                    break
                time.sleep(0.01)

sys.meta_path.insert(0, Spy())
"""


class Imports:
    """The imports of a process that is started with `env`."""

    def __init__(self, folder):
        folder.mkdir()
        (folder / "sitecustomize.py").write_text(SITECUSTOMIZE)
        self._folder = folder
        self.env = {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}

    @property
    def threads(self):
        """By module."""
        log = self._folder / "imports"
        lines = log.read_text().splitlines() if log.exists() else []
        return dict(line.partition(" ")[::2] for line in lines)

    def wait_for(self, module):
        deadline = time.monotonic() + 60
        while module not in self.threads:
            assert time.monotonic() < deadline, f"{module} was not imported"
            time.sleep(0.002)

    def release(self):
        (self._folder / "go").touch()


@pytest.fixture
def imports(tmp_path):
    return Imports(tmp_path / "site")


@pytest.fixture(params=["module", "script"])
def command(request, tmp_path):
    if request.param == "module":
        return COMMAND
    # As an installer writes it. The installed one may be another checkout's.
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    module, function = project["scripts"]["fleettui"].split(":")
    script = tmp_path / "script"
    script.write_text(f"import sys\nfrom {module} import {function}\nsys.exit({function}())\n")
    return [sys.executable, str(script)]


@pytest.fixture
def pod_file(tmp_path):
    path = tmp_path / "pod.json"
    path.write_text(json.dumps(objects.pod("web", status=objects.crashing())))
    return path


@pytest.fixture
def silent_cluster(tmp_path):
    """A kubeconfig whose server never answers, so no command finishes before its signal."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield kubeconfig(tmp_path, f"https://127.0.0.1:{server.getsockname()[1]}")


def kubeconfig(folder, server, user=None):
    config = {
        "current-context": "c",
        "clusters": [{"name": "c", "cluster": {"server": server}}],
        "users": [{"name": "c", "user": user or {}}],
        "contexts": [{"name": "c", "context": {"cluster": "c", "user": "c"}}],
    }
    (folder / "kubeconfig").write_text(json.dumps(config))
    return folder / "kubeconfig"


def delays(seed, count, longest):
    """One from each equal part of the range."""
    chance = random.Random(seed)
    return [(part + chance.random()) * longest / count for part in range(count)]


def interrupt(arguments, env, ready, delay=0.0):
    """The exit code and stderr after SIGINT. Its standard input stays open and empty."""
    with subprocess.Popen(
        list(map(str, arguments)),
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | env,
        text=True,
    ) as process:
        try:
            ready()
            time.sleep(delay)
            process.send_signal(signal.SIGINT)
            return process.wait(30), process.stderr.read()
        finally:
            process.kill()


@pytest.mark.parametrize(
    "arguments",
    [
        "report",
        "why pod/web",
        "nodes",
        "gate",
        "serve --metrics-address 127.0.0.1:0",
        "rules eval",
        "validate",
        "manifests rbac --discover",
    ],
)
def test_ctrl_c_ends_a_starting_command(command, arguments, silent_cluster, tmp_path):
    env = {"KUBECONFIG": str(silent_cluster)}
    for number, delay in enumerate(delays(f"{len(command)} {arguments}", 4, 1.0)):
        imports = Imports(tmp_path / str(number))
        code, errors = interrupt(
            [*command, *arguments.split()],
            env | imports.env,
            lambda imports=imports: imports.wait_for("fleettui.cli"),
            delay,
        )
        assert "Traceback" not in errors, delay
        # Once it serves, a signal is the ordinary way to stop it.
        assert code == (0 if '"stopped"' in errors else 130), (delay, errors)


def assert_interrupted_cleanly(screen, when):
    assert screen.exit_code(30) == 130, (when, screen.text)
    wait_for(
        lambda: (
            screen.output.rfind(ENTER_SCREEN) <= screen.output.rfind(LEAVE_SCREEN)
            and screen.output.rfind(HIDE_CURSOR) <= screen.output.rfind(SHOW_CURSOR)
        ),
        timeout=10,
        explain=lambda: f"the screen was not restored: {when}",
    )
    cooked = termios.ECHO | termios.ICANON | termios.ISIG
    assert termios.tcgetattr(screen._master)[3] & cooked == cooked, when
    assert b"Traceback" not in screen.output, when


@pytest.mark.parametrize(
    ("after", "longest"),
    [
        ("fleettui.cli", 1.2),
        ("textual.pilot", 0.06),  # Textual is about to take the terminal
        ("kubernetes_asyncio", 0.4),
    ],
)
def test_ctrl_c_ends_the_starting_tui(command, after, longest, tmp_path):
    for number, delay in enumerate(delays(f"{len(command)} {after}", 5, longest)):
        imports = Imports(tmp_path / str(number))
        with Terminal("--demo", command=command, env=imports.env) as screen:
            imports.wait_for(after)
            time.sleep(delay)
            screen.process.send_signal(signal.SIGINT)
            assert_interrupted_cleanly(screen, delay)


def test_the_key_itself_ends_an_import(imports):
    with Terminal("--demo", env=imports.env | {"HOLD_IMPORT": "textual"}) as screen:
        imports.wait_for("textual")
        screen.press("ctrl+c")
        assert_interrupted_cleanly(screen, "importing")


@pytest.mark.parametrize("name", ["report", "validate"])
def test_ctrl_c_ends_a_credential_plugin_too(name, imports, pod_file, tmp_path):
    # More than a pipe holds, so the file appears only once fleettui is reading.
    body = "say('.' * 2**20); (here / 'started').touch(); wait('never')"
    plugin = Plugin(tmp_path / "bin", body)
    config = kubeconfig(tmp_path, "https://127.0.0.1:1", plugin.user)
    arguments = [*COMMAND, name, "--kubeconfig", config, "--context", "c"]
    arguments += [pod_file] if name == "validate" else []
    started = (plugin.folder / "started").exists
    assert interrupt(arguments, imports.env, lambda: wait_for(started)) == (130, "")

    def ended():
        try:
            return psutil.Process(plugin.runs[0]).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(ended, 10)


def test_a_stuck_thread_neither_delays_the_end_nor_meets_the_teardown(tmp_path):
    script = """if True:
        import atexit, socket, time
        socket.getaddrinfo = lambda *_, **__: time.sleep(120)
        atexit.register(print, "teardown")
        from fleettui.__main__ import main
        main()
    """
    config = kubeconfig(tmp_path, "http://localhost:1")
    arguments = ["report", "--kubeconfig", config, "--timeout", "3s"]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 3, done.stderr
    assert "CLUSTER" in done.stdout
    assert "teardown" not in done.stdout


def test_called_from_python_it_leaves_the_process_to_its_caller(pod_file):
    script = f"""if True:
        import signal
        from fleettui.cli import main
        before = signal.getsignal(signal.SIGINT)
        try:
            main(["report", "-f", {str(pod_file)!r}])
        except SystemExit:
            print("kept" if signal.getsignal(signal.SIGINT) == before else "changed")
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("kept\n")


def test_the_client_is_imported_after_the_first_paint_and_by_the_main_thread(imports):
    env = imports.env | {"HOLD_IMPORT": "kubernetes_asyncio"}
    with Terminal("--demo", "--metrics-address", "127.0.0.1:0", env=env) as screen:
        imports.wait_for("kubernetes_asyncio")
        screen.sees("Problems")
        imports.release()
        screen.settles_on("Degraded")
    assert {name for name, thread in imports.threads.items() if thread != "MainThread"} == set()


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [("", "web"), ("report", "web"), ("serve --metrics-address 127.0.0.1:0", "serving")],
)
def test_files_need_no_client(arguments, shown, imports, pod_file):
    with Terminal(*arguments.split(), "-f", pod_file, env=imports.env) as screen:
        screen.sees(shown)
    assert "fleettui.cli" in imports.threads
    assert "kubernetes_asyncio" not in imports.threads
