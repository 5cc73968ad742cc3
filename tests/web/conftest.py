from contextlib import closing

import pytest

from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.session.host import Host
from gm_tool.session.links import Holder
from gm_tool.session.session import Session
from gm_tool.web.server import HOST_VARIABLE, PORT_VARIABLE, Server
from tests.web.serving import LOOPBACK, Link


class Evening:
    """A session that is being served, with the GM's keyboard beside it."""

    def __init__(self, name="evening", seed=1):
        self.host = Host(Session.open(name, create=True, seed=seed))
        self.server = Server(self.host, LOOPBACK, 0)

    def type(self, *lines):
        return [self.host.run(line) for line in lines][-1]

    @property
    def state(self):
        return self.host.session.state_json()

    def player(self, name):
        return Link(self.server.lobby.all_links()["players"][name])

    @property
    def gm(self):
        return Link(self.server.lobby.link_of(Holder(GM)))

    def table(self, number=0):
        return Link(self.server.lobby.link_of(Holder(ONLOOKER, number)))

    def restart(self):
        self.close()
        self.host = Host(Session(self.host.session.path))
        self.server = Server(self.host, LOOPBACK, self.server.port)

    def close(self):
        self.server.close()
        self.host.close()


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setenv(HOST_VARIABLE, LOOPBACK)
    monkeypatch.setenv(PORT_VARIABLE, "0")


@pytest.fixture
def evening(home):
    with closing(Evening()) as evening:
        yield evening
