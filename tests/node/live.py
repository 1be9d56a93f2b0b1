"""Faults and healthy look-alikes on a real kubelet. `make test-node` runs this file."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.node import recording
from tests.node.cluster import real_cluster
from tests.node.faults import ALONE, FAULTS
from tests.node.look_alikes import LOOK_ALIKES
from tests.node.staging import play
from tests.support.exporter import Exporter

AT_ONCE = 6  # more would starve the emulated machine

pytestmark = pytest.mark.timeout(1800)


@pytest.fixture(scope="module")
def outcomes(request, tmp_path_factory):
    """The future outcome of each selected scenario. They overlap, as most of each is waiting."""
    tests = (item for item in request.session.items if item.module is request.module)
    selected = [item.callspec.params["scenario"] for item in tests]
    folder = tmp_path_factory.mktemp("node")
    dumps = recording.RECORDED if os.environ.get("RECORD") else folder
    with (
        real_cluster(folder) as cluster,
        Exporter(
            "--kubeconfig",
            cluster.api.kubeconfig,
            env={"XDG_CONFIG_HOME": str(folder), "XDG_STATE_HOME": str(folder)},
        ) as exporter,
    ):
        exporter.ready()
        players = ThreadPoolExecutor(AT_ONCE)
        shared = {
            each.name: players.submit(play, each, cluster, exporter, dumps)
            for each in selected
            if each not in ALONE
        }

        def outcome(scenario):
            if scenario.name in shared:
                return shared[scenario.name].result()
            return play(scenario, cluster, exporter, dumps)

        yield outcome
        players.shutdown(wait=False, cancel_futures=True)


@pytest.mark.parametrize("scenario", [*LOOK_ALIKES, *FAULTS, *ALONE], ids=lambda each: each.name)
def test_on_a_real_kubelet(scenario, outcomes):
    outcome = outcomes(scenario)
    scenario.check(outcome.answers)
    if scenario.logged:
        assert scenario.logged in outcome.answers["waiting"][0]["summary"]
    if not scenario.reason:
        assert not any(rows for _, rows in outcome.timeline), outcome.timeline
    elif len(scenario.moments) > 1:
        # Between the moments too, the row neither goes nor changes.
        [problem] = outcome.answers[scenario.moments[0]]
        later = [rows for moment, rows in outcome.timeline if moment]
        assert all(rows == [(problem["id"], scenario.reason)] for rows in later), outcome.timeline
