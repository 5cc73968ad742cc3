from contextlib import closing

import pytest

from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.session.host import Host
from gm_tool.session.links import Holder
from gm_tool.session.session import Session
from gm_tool.web.server import HOST_VARIABLE, PORT_VARIABLE, Server
from tests.web.browser import Phone, chromium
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


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phones(browser):
    """Opens a link on a new phone. None may meet an error, or load anything from elsewhere."""
    opened = []

    def open_link(link, **options):
        opened.append(Phone(browser, link, **options))
        return opened[-1]

    yield open_link
    for phone in opened:
        phone.close()
    assert [fault for phone in opened for fault in phone.faults] == []
    assert {url.partition("://")[2].partition(":")[0] for phone in opened for url in phone.requests} == {LOOPBACK}
