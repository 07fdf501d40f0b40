"""How a phone finds the room: this computer's addresses, the link and its QR code."""

from __future__ import annotations

import socket
from functools import lru_cache
from ipaddress import ip_address

import psutil
import segno

from doubt_widget.room import protocol
from doubt_widget.room.options import EVERY_INTERFACE, Options
from doubt_widget.text import _

LOOPBACK = "127.0.0.1"
# Parts of the names of VPNs and of containers' and virtual machines' networks.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "podman"),
    *("cni", "lxc", "lxd", "tun", "tap", "wg", "vpn", "ppp", "tailscale", "zerotier", "zt"),
)


def addresses(host: str) -> list[protocol.Address]:
    """Those at which `host` is reached, the likeliest for a phone first. Nothing is sent."""
    if host != EVERY_INTERFACE:
        return [{"host": host, "label": host}]
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, ip_address(each.address))
        for name, bound in psutil.net_if_addrs().items()
        for each in bound
        if name in is_up and each.family == socket.AF_INET
    ]
    ranked = sorted(
        (ip.is_link_local, any(part in name.lower() for part in _VIRTUAL), name, str(ip))
        for name, ip in found
        if not ip.is_loopback
    )
    listed: list[protocol.Address] = [
        {"host": ip, "label": f"{ip} ({name})"} for *_rank, name, ip in ranked
    ]
    return listed or addresses(LOOPBACK)


def invitation(options: Options, *, needs_advice: bool = False) -> protocol.Invitation:
    offered = [] if options.public_url else addresses(options.host)
    hosts = [address["host"] for address in offered]
    host = options.address if options.address in hosts else next(iter(hosts), "")
    base = options.public_url or f"http://{f'[{host}]' if ':' in host else host}:{options.port}/"
    url = f"{base}?code={options.code}"
    return {
        "url": url,
        "address": base.removeprefix("http://").rstrip("/"),
        "code": options.code,
        "qr": _qr_code(url),
        "reach": _reach(options, host),
        "host": host,
        "addresses": offered,
        "advice": _advice(options, host, len(hosts)) if needs_advice else [],
    }


@lru_cache(maxsize=4)
def _qr_code(url: str) -> str:
    return segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)


def _is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def _reach(options: Options, host: str) -> str:
    if options.public_url:
        return _("Anyone who can open this address and has the code can join.")
    if _is_loopback(host):
        return _("Only this computer can reach the room.")
    return _("Anyone on this computer’s networks can reach the room, and join it with the code.")


def _advice(options: Options, host: str, choices: int) -> list[str]:
    if options.public_url:
        text = _("Check that the proxy passes this address, and WebSockets, on to port {port}.")
        return [text.format(port=options.port)]
    if _is_loopback(host):
        return [_('For phones, join a network and open the room with host="0.0.0.0".')]
    return [
        _("Phones must be on the same Wi-Fi as this computer, not on mobile data."),
        *([_("Try another of this computer’s addresses.")] if choices > 1 else []),
        _("Let Python accept connections on port {port} in the firewall.").format(
            port=options.port
        ),
        _("Some Wi-Fi keeps its devices apart. Put everyone on a hotspot or a router of your own."),
        _("A hosted notebook needs a reverse proxy and public_url, or run the room on a laptop."),
    ]
