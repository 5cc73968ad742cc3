"""Which of the laptop's addresses a phone is likeliest to reach. Names only hint at that, so none is left out."""

import re
import socket
from collections.abc import Iterable
from enum import IntEnum, auto
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil

LOOPBACK = "127.0.0.1"
_HOTSPOTS = ("192.168.137.1", "10.42.0.1")
"""What Windows and Linux call themselves when they share a connection."""
_MAC_HOTSPOT = "192.168.2.1"
"""On a bridge such as `bridge100`. A virtual machine's bridge has the same name, and another address."""
_VIRTUALBOX = "192.168.56.1"
"""Windows may name its adapter plain `Ethernet 2`."""
_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|bridge1\d\d|veth(?!ernet)|virbr|vmnet|vmenet|vnic|vboxnet|lxc|lxd|cni|podman|tap|utun|wg|zt|ppp)"
    r"|virtualbox|vmware|default switch|wsl|vpn|tun|nordlynx|wireguard|mullvad|warp|tailscale|zerotier|hamachi"
    r"|bluetooth",
    re.IGNORECASE,
)
_WIRELESS_NAME = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|беспровод|bezprzewod", re.IGNORECASE)
_CABLE_NAME = re.compile(r"^(eth|en|usb)", re.IGNORECASE)


class Kind(IntEnum):
    """The likeliest first."""

    HOTSPOT = auto()
    WIRELESS = auto()
    CABLE = auto()
    UNKNOWN = auto()
    """Such as Hyper-V's external switch, which takes over the real adapter's address."""
    SELF_ASSIGNED = auto()
    """No router has answered."""
    VIRTUAL = auto()
    LOOPBACK = auto()
    DISCONNECTED = auto()


class Interface(NamedTuple):
    name: str
    address: str
    is_up: bool = True

    @property
    def kind(self) -> Kind:
        address = IPv4Address(self.address)
        if not self.is_up or address.is_unspecified:
            return Kind.DISCONNECTED
        if address.is_loopback:
            return Kind.LOOPBACK
        if self.address in _HOTSPOTS or (self.address == _MAC_HOTSPOT and self.name.startswith("bridge")):
            return Kind.HOTSPOT
        if self.address == _VIRTUALBOX or _VIRTUAL_NAME.search(self.name):
            return Kind.VIRTUAL
        if address.is_link_local:
            return Kind.SELF_ASSIGNED
        if _WIRELESS_NAME.search(self.name):
            return Kind.WIRELESS
        return Kind.CABLE if _CABLE_NAME.search(self.name) else Kind.UNKNOWN

    @property
    def is_likely(self) -> bool:
        return self.kind <= Kind.UNKNOWN


def interfaces() -> list[Interface]:
    down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    return [
        Interface(name, each.address, name not in down)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET
    ]


def likeliest(found: Iterable[Interface], last_used: str = "") -> list[Interface]:
    """The one that links were last given out for comes first while it is connected, so that they go on working."""

    def rank(interface: Interface) -> tuple[bool, Kind, bool]:
        is_kept = interface.address == last_used and interface.kind < Kind.LOOPBACK
        return not is_kept, interface.kind, not IPv4Address(interface.address).is_private

    return sorted(found, key=rank) or [Interface("", LOOPBACK)]
