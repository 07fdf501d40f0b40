"""How a phone finds a room: this computer's addresses, the link and its QR code."""

from __future__ import annotations

import os
import socket
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
import segno

from doubt_widget.room import board_protocol as protocol
from doubt_widget.room.options import EVERY_INTERFACE, Options
from doubt_widget.text import _

LOOPBACK = "127.0.0.1"
_FAR_AWAY = ("192.0.2.1", 9)  # Set aside for examples, so only the default route leads there.
# Parts of the names of VPNs, and of containers' and virtual machines' networks.
_VPN = ("tun", "tap", "wg", "vpn", "ppp", "tailscale", "zerotier", "zt")
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "podman"),
    *("cni", "lxc", "lxd"),
)
# Places whose addresses no phone can reach, by a variable that each sets. Binder is a JupyterHub.
_WALLED_OFF = {
    "COLAB_RELEASE_TAG": "Colab",
    "BINDER_LAUNCH_HOST": "Binder",
    "BINDER_REPO_URL": "Binder",
    "JUPYTERHUB_API_URL": "JupyterHub",
    "JUPYTERHUB_USER": "JupyterHub",
    "WSL_DISTRO_NAME": "WSL",
}


def default_route_address() -> str | None:
    """This computer's address on its default route. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def addresses(host: str) -> list[protocol.Address]:
    """The addresses at which `host` is reached, the likeliest for a phone first."""
    if host != EVERY_INTERFACE:
        return [{"host": host, "label": host}]
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, each.address)
        for name, bound in psutil.net_if_addrs().items()
        for each in bound
        if name in is_up and each.family == socket.AF_INET and not _is_loopback(each.address)
    ]
    usual = default_route_address()

    def unlikelihood(named: tuple[str, str]) -> tuple[object, ...]:
        name, ip = named
        is_vpn, is_virtual = (
            any(part in name.lower() for part in parts) for parts in (_VPN, _VIRTUAL)
        )
        return ip_address(ip).is_link_local, is_vpn, ip != usual, is_virtual, named

    ranked = sorted(found, key=unlikelihood)
    return [{"host": ip, "label": f"{ip} ({name})"} for name, ip in ranked] or addresses(LOOPBACK)


def direct_url(host: str, port: int) -> str:
    """The address of a port with no proxy before it."""
    name = addresses(host)[0]["host"]
    return f"http://{f'[{name}]' if ':' in name else name}:{port}/"


def hosted_invitation(base: str, code: str) -> protocol.Invitation:
    """The invitation to a room at an address that is settled."""
    url, is_local = f"{base}?code={code}", _is_loopback(urlsplit(base).hostname or "")
    anyone = _("Anyone who can open this address and has the code can join.")
    return {
        "url": url,
        "address": base.removeprefix("http://").rstrip("/"),
        "code": code,
        "qr": _qr_code(url),
        "reach": _("Only this computer can reach the room.") if is_local else anyone,
        "is_unreachable": False,
        "public_url": "",
        "host": "",
        "addresses": [],
        "advice": [],
    }


def local_invitation(options: Options, *, needs_advice: bool) -> protocol.Invitation:
    """The invitation to a room on the teacher's computer, with what to try if `needs_advice`."""
    if options.public_url:
        text = _(
            "Check that the tunnel or proxy passes this address, and WebSockets, on to port {port}."
        )
        advice = [text.format(port=options.port)] if needs_advice else []
        shown = hosted_invitation(options.public_url, options.code)
        return shown | {"public_url": options.public_url, "advice": advice}
    offered = addresses(options.host)
    hosts = [address["host"] for address in offered]
    host = options.address if options.address in hosts else hosts[0]
    shown = hosted_invitation(direct_url(host, options.port), options.code)
    shown |= {"host": host, "addresses": offered}
    # Choosing an address says that the teacher knows better, as on WSL with mirrored networking.
    place = next((name for key, name in _WALLED_OFF.items() if os.environ.get(key)), None)
    if place and options.host == EVERY_INTERFACE and not options.address:
        reach = _("Phones cannot reach a room that runs in {place}.").format(place=place)
        return shown | {"reach": reach, "is_unreachable": True, "advice": _ways_out(options)}
    if not _is_loopback(host):
        shown["reach"] = _(
            "Anyone on this computer’s networks can reach the room, and join it with the code."
        )
    return shown | {"advice": _advice(options, host, len(hosts)) if needs_advice else []}


@lru_cache(maxsize=256)
def _qr_code(url: str) -> str:
    return segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)


def _is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def _ways_out(options: Options) -> list[str]:
    """Advice for when phones cannot reach this computer: use a server or a tunnel."""
    tunnel = _("Or open a tunnel to port {port}, and give the board its address.")
    return [
        _('Use a server that all can reach: dw.Room(server="https://…").'),
        tunnel.format(port=options.port),
    ]


def _advice(options: Options, host: str, choices: int) -> list[str]:
    """What to try if phones cannot connect. `choices` is how many addresses the computer has."""
    if _is_loopback(host):
        return [_('For phones, join a network and open the room with host="0.0.0.0".')]
    firewall = _("Let Python accept connections on port {port} in the firewall.")
    return [
        _("Phones must be on the same Wi-Fi as this computer, not on mobile data."),
        *([_("Try another of this computer’s addresses.")] if choices > 1 else []),
        firewall.format(port=options.port),
        _("Some Wi-Fi keeps its devices apart. Put everyone on a hotspot or a router of your own."),
        *_ways_out(options),
    ]
