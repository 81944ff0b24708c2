import pytest
from databases import KINDS, empty_database
from hosting import Launcher

from affray.server import Campaign


class Clock:
    now = 1_800_000_000

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def campaign(clock):
    return Campaign(":memory:", clock=clock)


@pytest.fixture(params=KINDS)
def database(request, tmp_path):
    with empty_database(request.param, tmp_path) as place:
        yield place


@pytest.fixture(scope="session")
def _launcher(tmp_path_factory):
    launcher = Launcher(tmp_path_factory.mktemp("servers"))
    yield launcher
    launcher.close()


@pytest.fixture
def launcher(_launcher):
    yield _launcher
    for pid in list(_launcher.running):
        _launcher.stop(pid)


@pytest.fixture
def server(launcher, tmp_path):
    return launcher.start(str(tmp_path / "campaign.db"))
