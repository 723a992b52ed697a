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
    """Return a socket that listens at this host and port, or refuse with the reason."""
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
    """Return a socket that listens at this port, or else at the first free one of the next few."""
    last = min(port + _PORTS_TRIED, 2**16) - 1
    for candidate in range(port, last):
        try:
            return listen(host, candidate)
        except Refusal:
            continue
    return listen(host, last)


def address(host: str, port: int) -> str:
    """Return `host:port`, with brackets round an IPv6 host."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def link(host: str, port: int, code: str) -> str:
    """Return the URL of the page of the seat that has this code."""
    return f"http://{address(host, port)}/{code}"


def hosts_of(bound: str) -> list[str]:
    """Return the hosts that a link may name for a server bound to this one, the likeliest first."""
    if bound not in (EVERY_NETWORK, "::"):
        return [bound]
    found = []
    for adapter in ifaddr.get_adapters():
        for assigned in adapter.ips:
            if not isinstance(assigned.ip, str):  # IPv6
                continue
            ip = ip_address(assigned.ip)
            if not (ip.is_loopback or ip.is_link_local):
                rank = adapter.name.startswith(_VIRTUAL), not ip.is_private
                found.append((rank, assigned.ip))
    found.sort(key=lambda ranked: ranked[0])
    return [host for _rank, host in found] or [THIS_MACHINE]
