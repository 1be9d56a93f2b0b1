"""The worst hour: 500 nodes and 5,000 workloads of one cluster fail together.

To try it small: `python -m tests.benchmarks.mass_outage NODES WORKLOADS [CHANGES_PER_SECOND]`.
"""

import contextlib
import re
import sys
import tempfile
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.failing_cluster import EARLIER_PROBLEMS, Size, failing_cluster
from tests.benchmarks.measuring import SCREEN, is_loaded, peak_megabytes, percentile, show, timed
from tests.support.control_plane import free_port
from tests.support.terminal import Terminal

FULL_SIZE = Size()
PATIENCE = 180
QUIET_SECONDS = 10  # with no change in any count, the problems are all there
PHASE_SECONDS = 30  # a slow program gives fewer samples, not a longer run
# As the kitty protocol sends it. After a bare one, Textual waits 100 ms for the rest of a sequence.
ESCAPE = "\x1b[27u"
_POSITION = re.compile(r"─ (.*?)[ ─]*([\d,]+) of ([\d,]+) ─$")
_NOT_LIVE = re.compile(rb"STALE|UNREACHABLE|PARTIAL")
_CONNECTION = re.compile(rb'\nfleettui_cluster_connection\{[^}]*state="(\w+)"[^}]*\} 1')


class Position(NamedTuple):
    selected: str
    row: int
    rows: int


def position(screen):
    """From the line under the table. None while that is not on the screen."""
    for y in range(-2, -12, -1):
        if found := _POSITION.search(screen.line(y)):
            return Position(found[1], *(int(n.replace(",", "")) for n in found.groups()[1:]))
    return None


def rows(screen):
    return screen.until(lambda: position(screen), PATIENCE).rows


def unwell(screen):
    totals = re.findall(r"(?:Degraded|Unknown) ([\d,]+)", screen.line(0))
    return sum(int(total.replace(",", "")) for total in totals)


def paint_time(screen, key, condition):
    """Until the output arrives. Parsing it here, in Python, is no part of the product's time."""
    started = time.perf_counter()
    screen.press(key)
    screen.until(lambda: screen.arrived_at > started and condition(), PATIENCE)
    return screen.arrived_at - started


def move(screen):
    """Rows arrive above the cursor and change its number, so the answer is another selection."""
    before = screen.until(lambda: position(screen), PATIENCE)
    key = "j" if before.row <= 2 or (before.row % 2 == 0 and before.row < before.rows) else "k"
    return paint_time(screen, key, lambda: (position(screen) or before).selected != before.selected)


def rounds(count):
    deadline = time.monotonic() + PHASE_SECONDS
    for number in range(count):
        if number >= 2 and time.monotonic() > deadline:
            return
        time.sleep(0.037)  # out of step with the screen's own pace
        yield number


class Endpoint:
    """Times requests to a URL, and notes the connection states that its answers name."""

    def __init__(self, url):
        self.url, self.seconds, self.states = url, [], set()

    def get(self):
        started = time.perf_counter()
        with urllib.request.urlopen(self.url, timeout=PATIENCE) as response:
            body = response.read()
        self.seconds.append(time.perf_counter() - started)
        self.states.add(b"+".join(_CONNECTION.findall(body)).decode() or "absent")

    @contextlib.contextmanager
    def polled(self, pause):
        stop = threading.Event()

        def poll():
            while not stop.wait(pause):
                self.get()

        with ThreadPoolExecutor(1) as pool:
            polling = pool.submit(poll)
            try:
                yield
            finally:
                stop.set()
            polling.result()


def arrival(screen, remote, size):
    """The keys until the problems were all on the screen, and how long that took."""
    started = changed_at = quiet_since = time.perf_counter()
    keys, count, total, pressed = [], rows(screen), unwell(screen), 0
    remote.begin_outage()
    while not (
        remote.written()
        and count >= EARLIER_PROBLEMS + size.crashing
        # Each node with its agent, and each Deployment with its ReplicaSet and pods.
        and total >= 2 * size.nodes + 4 * size.workloads
        # A program that stalls is not quiet, but behind.
        and time.perf_counter() - quiet_since > QUIET_SECONDS + 3 * max(keys, default=0)
    ):
        assert time.perf_counter() - started < 2 * PATIENCE, f"it never settled:\n{screen.text}"
        keys.append(move(screen))
        time.sleep(0.037)
        if (rows(screen), unwell(screen)) != (count, total):
            total, quiet_since = unwell(screen), time.perf_counter()
        if rows(screen) != count:
            count, changed_at, pressed = rows(screen), screen.arrived_at, len(keys)
    return keys[:pressed], keys[pressed:], changed_at - started


def keys_during_scrapes(screen, metrics):
    keys = []
    with ThreadPoolExecutor(1) as pool:
        for _ in rounds(30):
            scraping = pool.submit(metrics.get)
            time.sleep(0.005)
            keys.append(move(screen))
            scraping.result()
    return keys


def drill_downs(screen):
    down, back = [], []
    for _ in rounds(20):
        down.append(paint_time(screen, "enter", lambda: "›" in screen.line(1)))
        time.sleep(0.137)
        back.append(paint_time(screen, ESCAPE, lambda: "›" not in screen.line(1)))
        move(screen)
    return down, back


def new_problems(screen, remote):
    delays, usual = [], rows(screen)
    for _ in rounds(10):
        remote.set_canary(broken=True)
        delays.append(timed(lambda: screen.until(lambda: rows(screen) > usual, PATIENCE)))
        remote.set_canary(broken=False)
        screen.until(lambda: rows(screen) <= usual, PATIENCE)
    return delays


def _spread(samples):
    if len(samples) < 2:
        return ", ".join(f"{each * 1000:.0f} ms" for each in samples) + " (too few)"
    figures = percentile(samples, 50), percentile(samples, 99), max(samples)
    return ", ".join(f"{each * 1000:,.0f}" for each in figures) + f" ms (of {len(samples)})"


def measure(screen, remote, metrics, size):
    probes, before = Endpoint(f"{remote.url}/readyz"), len(screen.output)
    with metrics.polled(2), probes.polled(0.25):
        arriving, churning, all_shown = arrival(screen, remote, size)
        problems = rows(screen)
        churning += [move(screen) for _ in rounds(300)]
        scraping = keys_during_scrapes(screen, metrics)
        down, back = drill_downs(screen)
        delays = new_problems(screen, remote)
    # Every frame is in the output, also one that was soon replaced.
    header = {word.decode() for word in _NOT_LIVE.findall(screen.output[before:])} or {"Live"}
    changes, seconds = remote.written()
    print(f"{size.nodes:,} nodes and {size.workloads:,} workloads fail together, in Problems")
    print(f"{changes:,} changes in {seconds:.1f} s, then {remote.churn_rate():,.0f} a second")
    show(f"outage to all {problems:,} problems on screen", f"{all_shown:.1f} s")
    quick = "p99 under 100 ms"
    show("key to paint: median, p99, worst", _spread(arriving + churning + scraping), quick)
    show("  while the outage arrives", _spread(arriving), quick)
    show("  in the churn after it", _spread(churning), quick)
    show("  during a scrape", _spread(scraping), quick)
    show("Enter to the drill-down", _spread(down), quick)
    show("Escape back", _spread(back), quick)
    show("one more problem to screen", _spread(delays))
    show("slowest scrape", f"{max(metrics.seconds):.2f} s (of {len(metrics.seconds)})", "under 1 s")
    show("the cluster, in the header", ", ".join(sorted(header)), "only Live")
    show("the cluster, in the metrics", ", ".join(sorted(metrics.states)), "only Live")
    show("  its server's slowest answer to a probe", f"{max(probes.seconds):.2f} s")
    show("peak memory", f"{peak_megabytes(screen):.0f} MB")


def main(folder, size=FULL_SIZE):
    kubeconfig, address = folder / "kubeconfig", f"127.0.0.1:{free_port()}"
    env = {"XDG_CONFIG_HOME": str(folder), "XDG_STATE_HOME": str(folder)}
    options = ["--kubeconfig", kubeconfig, "--metrics-address", address]
    with (
        failing_cluster(size, kubeconfig) as remote,
        Terminal(*options, size=SCREEN, env=env) as screen,
    ):
        screen.until(lambda: is_loaded(screen, remote.healthy), PATIENCE)
        screen.until(lambda: rows(screen) == EARLIER_PROBLEMS, PATIENCE)
        move(screen)
        measure(screen, remote, Endpoint(f"http://{address}/metrics"), size)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), Size(*map(int, sys.argv[1:])))
