"""The page's address, and QR codes for a terminal. It needs no aiohttp."""

import re
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from attrs import frozen

from dicebox.core.errors import DiceboxError, quote

USUAL_PORTS = {"http": 80, "https": 443}
QR_MARGIN = 4  # modules, as the standard asks
# Containers', virtual machines' and tunnels' own networks, on which there is no phone.
_VIRTUAL = re.compile(r"docker|br-|bridge\d|veth|virbr|vbox|vmnet|lx[cd]|podman|cni|u?tun|tap|wg")
_HOMELY = IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")

Network = IPv4Network | IPv6Network


@frozen(kw_only=True)
class PageConfig:
    host: str
    port: int
    public_name: str | None = None
    public_url: str | None = None
    proxies: tuple[Network, ...] = ()  # whose word is taken for a browser's address
    by_link: bool = False  # whether tables' links are the only way in

    def home(self, bound: str, port: int) -> str:
        """The page's address, once it listens on that address and port."""
        if self.public_url:
            return self.public_url
        is_everywhere = ip_address(bound.partition("%")[0]).is_unspecified
        name = self.public_name or (_address_for_phones() if is_everywhere else self.host)
        return _origin("http", name.lower(), port)


def _origin(scheme: str, name: str, port: int | None) -> str:
    """As a browser writes it."""
    host = f"[{name}]" if ":" in name else name
    usual = port in (None, USUAL_PORTS[scheme])
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def _address_for_phones() -> str:
    """The likeliest of this machine's addresses to be the one on the home's network."""
    import ifaddr

    ranked = [
        (bool(_VIRTUAL.match(card.name)), [address not in home for home in _HOMELY], address)
        for card in ifaddr.get_adapters()
        for address in (IPv4Address(found.ip) for found in card.ips if found.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    return str(min(ranked, key=lambda found: found[:2])[2]) if ranked else "127.0.0.1"


def read_public_url(text: str) -> str:
    """
    >>> read_public_url("HTTPS://Dés.example.org:443/")
    'https://xn--ds-bja.example.org'
    """
    with suppress(ValueError):
        url = urlsplit(text)
        name = (url.hostname or "").encode("idna").decode()
        is_bare = url.path in ("", "/") and not (url.query or url.fragment or "@" in url.netloc)
        if url.scheme in USUAL_PORTS and is_bare and re.fullmatch(r"[\w.:-]+", name):
            return _origin(url.scheme, name, url.port)
    raise DiceboxError(
        "--public-url takes an address with no path, such as https://dice.example.org, not {text}",
        text=quote(text),
    )


def read_network(text: str) -> Network:
    try:
        return ip_network(text)
    except ValueError:
        raise DiceboxError(
            "--trust-proxy takes an address or a network, such as 127.0.0.1, not {text}",
            text=quote(text),
        ) from None


@lru_cache(16)
def qr_rows(url: str, margin: int = QR_MARGIN) -> tuple[str, ...]:
    """For a terminal, with two modules to a cell. The ink is the light ones."""
    import segno

    rows = [*segno.make(url, error="l", micro=False).matrix_iter(border=margin)]
    rows.append([0] * len(rows))  # their number is odd
    return tuple(
        "".join("█▀▄ "[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
