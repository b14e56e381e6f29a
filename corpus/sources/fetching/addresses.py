"""Which addresses may be fetched from. A manager's link must not reach the server's own network."""

import os
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from coref.errors import GoldthreadError

ALLOW_VARIABLE = "GOLDTHREAD_ALLOW_HOSTS"

_NAT64 = ip_network("64:ff9b::/96")


def permitted_addresses(host: str, port: int) -> list[str]:
    """Resolve a host once. The caller connects to these very addresses, so a later DNS answer changes nothing."""
    try:
        answers = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (socket.gaierror, UnicodeError) as error:
        raise GoldthreadError(f"The host {host} was not found.") from error
    addresses = list(dict.fromkeys(str(answer[4][0]) for answer in answers))
    for address in map(_reached_address, addresses):
        if not _is_public(address) and not _is_allowed(host, address):
            raise GoldthreadError(
                f"{host} is a private, loopback or link-local address, which Goldthread does not fetch from. "
                f"The operator can allow it with {ALLOW_VARIABLE}={host}."
            )
    return addresses


def _reached_address(text: str) -> IPv4Address | IPv6Address:
    """An IPv6 address may be only a wrapper for an IPv4 one."""
    address = ip_address(text)
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    is_site_local = isinstance(address, IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or is_site_local)


def _is_allowed(host: str, address: IPv4Address | IPv6Address) -> bool:
    for entry in os.environ.get(ALLOW_VARIABLE, "").lower().replace(",", " ").split():
        try:
            if address in ip_network(entry, strict=False):
                return True
        except ValueError:
            if entry.rstrip(".") == host.rstrip("."):
                return True
    return False
