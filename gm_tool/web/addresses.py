"""Which of the laptop's addresses a phone is likeliest to reach."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
_HOTSPOTS = tuple(map(IPv4Network, ("192.168.137.0/24", "10.42.0.0/24")))
"""Those that Windows and Linux make when the laptop shares its Wi-Fi."""
_HOTSPOT_NAME = re.compile(r"^bridge1\d\d$|^ap\d|wi-?fi direct|hosted network", re.IGNORECASE)
_WIRELESS_NAME = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11|беспровод|bezprzewod", re.IGNORECASE)
_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|tun|tap|utun|wg|zt|awdl|llw)"
    r"|virtual|vmware|hyper-v|wsl|vpn|wireguard|wintun|tailscale|zerotier|hamachi|bluetooth|loopback",
    re.IGNORECASE,
)


class Interface(NamedTuple):
    name: str
    address: str


def interfaces() -> list[Interface]:
    adapters = ifaddr.get_adapters()
    return [Interface(each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)]


def _rank(interface: Interface) -> int | None:
    """The lower, the likelier. None for one that no phone can reach."""
    address = IPv4Address(interface.address)
    if address.is_loopback or address.is_link_local or address.is_unspecified:
        return None
    if _HOTSPOT_NAME.search(interface.name) or any(address in network for network in _HOTSPOTS):
        return 0
    if _VIRTUAL_NAME.search(interface.name):
        return None
    if _WIRELESS_NAME.search(interface.name):
        return 1
    return 2 if address.is_private else 3


def likeliest(found: Iterable[Interface], last_used: str = "") -> list[Interface]:
    """The one that links were last given out for comes first, so that they go on working."""
    ranked = [(each.address != last_used, rank, each) for each in found if (rank := _rank(each)) is not None]
    return [each for _is_new, _rank_of, each in sorted(ranked)] or [Interface("", LOOPBACK)]
