import pytest

from tests.released.program import unpack


@pytest.fixture(scope="package")
def released(tmp_path_factory):
    """The command that runs the released program."""
    return unpack(tmp_path_factory.mktemp("released"))
