from contextlib import AsyncExitStack, closing

import pytest

from dicebox_tui.server.data import DataFolder
from dicebox_tui.server.limits import Limits
from dicebox_tui.server.processes.fork_client import ForkClient
from dicebox_tui.server.server import ServerConfig, running
from tests.tui.server.hosting import HOST


@pytest.fixture(scope="session")
def forks():
    """One fork server for all the servers that run inside the tests' process."""
    with closing(ForkClient()) as forks:
        yield forks


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
async def serve(forks, data):
    """Start a server with these limits, after stopping the test's earlier one."""
    async with AsyncExitStack() as stack:

        async def start(authorized_keys=None, **limits):
            await stack.aclose()
            config = ServerConfig(
                data=DataFolder(data),
                host=HOST,
                port=0,
                authorized_keys=authorized_keys,
                limits=Limits(**{"move_gap_ms": 0, "bot_pause_ms": 0} | limits),
            )
            return await stack.enter_async_context(running(config, forks))

        yield start
