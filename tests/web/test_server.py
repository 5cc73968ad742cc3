"""The server on the systems that GMs have. Each cause is imitated, and every list of interfaces is made up."""

import asyncio
import errno
import select
import socket
from contextlib import ExitStack, closing, nullcontext
from types import SimpleNamespace

import pytest
import wakepy

from gm_tool.web import addresses, server
from gm_tool.web.addresses import Interface, likeliest
from tests.cli.shell import run
from tests.tui.driver import on_screen, screen
from tests.web.conftest import Evening
from tests.web.serving import LOOPBACK, PATIENCE, Link

LOCAL = Interface("lo", LOOPBACK)
WIFI = Interface("Wi-Fi", "192.168.1.7")
DOCKER = Interface("docker0", "172.17.0.1")
RANKED = {
    "linux": [("wlp2s0", "192.168.1.7"), ("enp3s0", "10.0.0.5"), DOCKER, LOCAL],
    "a dead wi-fi": [("Ethernet", "10.0.0.5"), LOCAL, ("Wi-Fi", "192.168.1.7", False)],
    "windows' hotspot": [("Local Area Connection* 2", "192.168.137.1"), WIFI, ("Ethernet", "169.254.3.4")],
    "a vpn": [("Ethernet 3", "192.168.0.4"), ("NordLynx Tunnel", "10.5.0.2")],
    "an unknown vpn": [("Беспроводная сеть", "192.168.0.4"), ("Office", "10.5.0.2")],
    "hyper-v": [("vEthernet (External)", "192.168.0.4"), ("vEthernet (Default Switch)", "172.20.0.1"), LOCAL],
    "virtualbox": [("Ethernet 4", "192.168.0.4"), ("Ethernet 2", "192.168.56.1")],
    "a mac's hotspot": [("bridge100", "192.168.2.1"), ("en0", "192.168.0.9"), ("utun3", "100.64.0.2")],
    "a mac's virtual machine": [("en0", "192.168.0.9"), ("en5", "10.0.0.5"), ("bridge100", "192.168.64.1")],
}


@pytest.mark.parametrize("ranked", RANKED.values(), ids=RANKED)
def test_every_address_is_offered_and_the_likeliest_first(ranked):
    interfaces = [Interface(*each) for each in ranked]
    assert likeliest(reversed(interfaces)) == interfaces


def test_the_last_used_comes_first_only_while_it_is_connected():
    cable = Interface("Ethernet", "10.0.0.5")
    assert likeliest([WIFI, cable], cable.address)[0] == cable
    assert likeliest([WIFI, cable._replace(is_up=False)], cable.address)[0] == WIFI
    assert likeliest([WIFI, LOCAL], LOOPBACK)[0] == WIFI


def test_the_library_says_which_adapters_are_up(monkeypatch):
    listed = [SimpleNamespace(family=socket.AF_INET6, address="fe80::1"), SimpleNamespace(family=2, address="10.0.0.5")]
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: {"Wi-Fi": listed})
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: {"Wi-Fi": SimpleNamespace(isup=False)})
    assert addresses.interfaces() == [Interface("Wi-Fi", "10.0.0.5", is_up=False)]


@on_screen
async def test_a_makeshift_address_gives_way_to_a_network_and_f7_reaches_all(monkeypatch):
    found = [LOCAL, DOCKER, WIFI._replace(is_up=False)]
    monkeypatch.setattr(server, "interfaces", lambda: found)
    monkeypatch.setattr(server, "EVERY_ADDRESS", LOOPBACK)  # It goes by the list, and still listens on the loopback.
    async with screen("add Anna") as driver:
        await driver.press("f8")
        await driver.sees("http://172.17.0.1:", "Phones may")
        await driver.press("f7")
        await driver.sees("docker0", LOOPBACK, "Wi-Fi, disconnected")
        found[2] = WIFI
        await driver.press("escape", "escape", "f8")
        await driver.sees("http://192.168.1.7:")


def test_the_loop_is_a_selector_whatever_the_system_would_choose(home, monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: 1 / 0)
    with closing(Evening()) as evening:
        assert evening.gm.ask("/state").status == 200


@pytest.mark.parametrize("call", ["accept", "setsockopt"])
def test_one_failure_of_a_socket_stops_nothing(evening, monkeypatch, call):
    real, failures = getattr(socket.socket, call), [OSError(errno.EINVAL, "The phone has gone.")]

    def fail_once(self, *arguments):
        if failures and self.getsockname()[1] == evening.server.port:
            raise failures.pop()
        return real(self, *arguments)

    monkeypatch.setattr(socket.socket, call, fail_once)
    assert ([evening.gm.ask("/state").status for _ in range(2)], failures) == ([200, 200], [])


def test_a_crowd_of_connections_is_kept_under_the_limit(evening, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 5)
    with ExitStack() as stack:
        stream = stack.enter_context(closing(evening.gm.events()))
        stream.next()
        crowd = [stack.enter_context(socket.create_connection((LOOPBACK, evening.server.port))) for _ in range(30)]
        evening.gm.move("add Anna")
        assert stream.until(lambda state: state["players"])
        assert len(select.select(crowd, [], [], PATIENCE)[0]) >= len(crowd) - 4


def break_the_loop(monkeypatch):
    monkeypatch.setattr(server.Streams, "follow_links", lambda _self: 1 / 0)


@on_screen
async def test_the_screen_says_when_the_server_stops_and_f8_brings_the_phones_back(monkeypatch):
    async with screen("add Anna") as driver:
        await driver.press("f8")
        page = driver.app.screen
        link = Link(page._lobby.all_links()["gm"])
        monkeypatch.setenv(server.PORT_VARIABLE, str(link.parts.port))
        with closing(link.events()) as stream, monkeypatch.context() as patch:
            stream.next()
            break_the_loop(patch)
            await driver.sees("phones stopped: F8", "The server for phones has stopped.")
            assert driver.app.screen is not page
        await driver.press("f8")
        assert link.state()["players"][0]["name"] == "Anna"


def test_serve_ends_with_the_cause_when_the_server_stops(monkeypatch):
    break_the_loop(monkeypatch)
    monkeypatch.setattr("signal.signal", lambda *_arguments: None)
    done = run("serve", "friday")
    assert (done.returncode, "has stopped" in done.stderr, "gm-tool-errors.log" in done.stderr) == (1, True, True)


def test_the_laptop_is_kept_awake_for_as_long_as_it_serves(home):
    with closing(Evening()) as evening:
        evening.gm.state()
        assert (wakepy.modecount(), evening.server.may_sleep) == (1, False)
    assert wakepy.modecount() == 0


@on_screen
async def test_a_laptop_that_cannot_be_kept_awake_is_warned_of(monkeypatch):
    monkeypatch.setattr(server.keep, "running", lambda on_fail: nullcontext(SimpleNamespace(active=False)))
    monkeypatch.setattr(server.Server, "addresses", lambda _self: [WIFI])
    async with screen("add Anna") as driver:
        await driver.press("f8")
        await driver.sees("sleep:")
