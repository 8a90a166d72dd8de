import logging
from contextlib import AsyncExitStack, closing
from importlib.util import find_spec

import pytest

CAN_SERVE = find_spec("fcntl") and find_spec("asyncssh")
collect_ignore = (
    [] if CAN_SERVE else ["hosting.py", "phones.py", "seating.py"]
)  # or doctests would import them


class SkippedModule(pytest.Module):
    def collect(self):
        pytest.skip("the server needs fcntl and asyncssh", allow_module_level=True)


def pytest_pycollect_makemodule(module_path, parent):
    if not CAN_SERVE:
        return SkippedModule.from_parent(parent, path=module_path)
    return None


@pytest.fixture(scope="session")
def forks():
    """One fork server for all the servers that run inside the tests' process."""
    from dicebox.server.processes.fork_client import ForkClient

    with closing(ForkClient("dicebox_tui.ssh")) as forks:
        yield forks


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
async def serve(forks, data):
    """Start a server with these limits, after stopping the test's earlier one."""
    from dicebox.server.server import ServerConfig, running
    from dicebox.tables.folders import DataFolder
    from dicebox.tables.limits import Limits
    from tests.server.hosting import HOST

    async with AsyncExitStack() as stack:

        async def start(authorized_keys=None, notify=(), folder=data, page=None, **limits):
            await stack.aclose()
            config = ServerConfig(
                data=DataFolder(folder),
                host=HOST,
                port=0,
                authorized_keys=authorized_keys,
                notify=notify,
                page=page,
                limits=Limits(**{"move_gap_ms": 0, "bot_pause_ms": 0} | limits),
            )
            return await stack.enter_async_context(running(config, forks))

        yield start


@pytest.fixture
async def site(serve, caplog):
    from tests.server.phones import Site

    async with AsyncExitStack() as stack:
        yield Site(serve, stack)
    assert not [r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
async def open_referee(tmp_path):
    from dicebox.analysis.bots import ask
    from dicebox.profile import Profile
    from dicebox.profile.folder import Folder
    from dicebox.tables.folders import StorageUsage
    from dicebox.tables.limits import Limits
    from dicebox.tables.referee.links import Links
    from dicebox.tables.referee.referee import Referee
    from dicebox.tables.referee.store import TableStore

    opened = []

    async def at_once(bot, game, player):
        return str(ask(bot, game))

    def profile_of(player):
        return Profile(Folder(tmp_path / "players" / player))

    def open_referee(space=10**9, choose=at_once, **limits):
        usage = StorageUsage(tmp_path / "usage", space)
        store = TableStore(tmp_path / "tables.sqlite", usage)
        usage.reset(store.space())
        referee = Referee(store, Limits(**{"bot_pause_ms": 0} | limits), choose, profile_of)
        referee.audience.links = Links("http://dice", b"secret")
        opened.append((referee, store))
        return referee

    yield open_referee
    for referee, store in opened:
        await referee.keeper.close()
        await referee.keeper.courier.stop()
        store.close()
