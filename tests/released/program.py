"""The released program, taken from this clone's history, and the files that it wrote."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.binaries import ROOT, require_binary

COMMIT = "fc528cf"
FILES = Path(__file__).parent


def unpack(folder):
    """Returns the command that runs it. In CI a skip would hide the gap, so there it fails."""
    git = require_binary("git", "install git")
    archive = subprocess.run([git, "-C", ROOT, "archive", COMMIT], capture_output=True)
    if archive.returncode:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"the released commit {COMMIT} is not in this clone: fetch the whole history")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    # Without -P, the fleettui in the current folder would come first.
    python = ["env", f"PYTHONPATH={folder}", sys.executable, "-P"]
    source = output_of([*python, "-c", "import fleettui; print(fleettui.__file__)"])
    assert Path(source.strip()).is_relative_to(folder), source
    return [*python, "-m", "fleettui"]


def output_of(command, *arguments):
    done = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=90)
    assert done.returncode == 0, done.stderr
    return done.stdout
