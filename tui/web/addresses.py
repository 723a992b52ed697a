"""Where the server listens, and the addresses at which phones may find it."""

import errno
import socket
from ipaddress import ip_address

import ifaddr

from rules.model.messages import Message, Refusal

THIS_MACHINE, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8742

_PORTS_TRIED = 10
_SILENT_MS = 30_000
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "tap", "wg")
_CAUSES = {
    errno.EADDRINUSE: Message("another program has that port"),
    errno.EADDRNOTAVAIL: Message("this machine has no such address"),
    errno.EACCES: Message("permission is denied"),
}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_both = host == "::" and socket.has_dualstack_ipv6()  # as its links are IPv4
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=takes_both)
    except (OSError, TypeError) as error:  # the second is for a name that cannot be encoded
        cause = _CAUSES.get(getattr(error, "errno", 0), _CAUSES[errno.EADDRNOTAVAIL])
        raise Refusal(
            "Cannot serve at {address}: {cause}.", address=address(host, port), cause=cause
        ) from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a phone that has left would show as connected for minutes
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_MS)
    return listener


def listen_near(host: str, port: int) -> socket.socket:
    """At this port, or else the first free one after it."""
    last = min(port + _PORTS_TRIED, 2**16) - 1
    for each in range(port, last):
        try:
            return listen(host, each)
        except Refusal:
            continue
    return listen(host, last)


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def link(host: str, port: int, code: str) -> str:
    return f"http://{address(host, port)}/{code}"


def hosts_of(bound: str) -> list[str]:
    """Those that a link may have, the likeliest first."""
    if bound not in (EVERY_NETWORK, "::"):
        return [bound]
    found = [
        (adapter.name.startswith(_VIRTUAL), not ip_address(each.ip).is_private, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    return [host for _, _, host in sorted(found, key=lambda each: each[:2])] or [THIS_MACHINE]
