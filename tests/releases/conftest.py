import pytest

from tests.releases.released import RELEASES, unpack


@pytest.fixture(scope="session", params=RELEASES)
def version(request):
    return request.param


@pytest.fixture(scope="session")
def release(version, tmp_path_factory):
    """A folder with the source and the manual of each release in turn."""
    return unpack(version, tmp_path_factory.mktemp("release"))
