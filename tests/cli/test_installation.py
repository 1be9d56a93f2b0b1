"""The built wheel, and what each command has to load."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support import objects
from tests.support.binaries import ROOT


def test_the_wheel_runs_from_any_folder_with_its_rules(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert (tmp_path / "site/fleettui/kube/empty-ca-bundle.crl").is_file()
    script = (
        "import fleettui.cli; from fleettui.engine.loading.compiler import builtin_tree;"
        f"assert builtin_tree().is_relative_to({str(tmp_path)!r}); fleettui.cli.main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "rules", "eval", "-o", "json"],
        input=json.dumps(objects.pod("web", status=objects.crashing())),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout)[0]["status"] == "Degraded"


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [
        (["--help"], {"textual", "aiohttp", "lupa", "yaml", "msgspec", "asyncio"}),
        (["rules", "list"], {"textual", "aiohttp", "kubernetes_asyncio", "celpy"}),
        (["report", "--demo", "--context", "dev"], {"textual"}),
    ],
)
def test_a_command_loads_only_what_it_needs(arguments, spared):
    command = [sys.executable, "-X", "importtime", "-m", "fleettui", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & spared
