"""The keys that the host admits, read line by line as sshd(8) describes.

asyncssh's own reader ignores the options that it does not know, and so admits too much.
"""

import base64
import ipaddress
import logging
import re
import time
from collections.abc import Container
from contextlib import suppress
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path

import asyncssh
from attrs import frozen

from dicebox.core.errors import Message, SaveError, quote
from dicebox.server.ssh.keys import device_of, unreadable

log = logging.getLogger(__name__)

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

SMALLEST_RSA_BITS = 1024
_KEY = re.compile(
    r"((?:sk-)?(?:ssh-rsa|ssh-ed25519|ecdsa-sha2-nistp\d+)(?:@openssh\.com)?)"
    r"[ \t]+([A-Za-z0-9+/=]+)(?:[ \t]|$)"
)
_OPTION = re.compile(r'([A-Za-z0-9-]+)(?:="((?:\\"|[^"])*+)")?(,|[ \t]+)')
_NUMBER_LIKE = re.compile(r"(?:0x[0-9a-f]*|[0-9]+|\.)+")  # sshd reads 127.1 and 0x7f000001
_NAME = re.compile(r"[a-z0-9.*?_-]+")
_NETWORK = re.compile(r"[0-9a-f:.]+(?:/[0-9]{1,3})?")
_ADDRESS_PATTERN = re.compile(r"[0-9.*?]+|[0-9a-f*?]*:[0-9a-f:.*?]*")
_TIME_FORMATS = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}

# These say what a session may do, and no session here has a shell or forwards anything.
_SWITCHES = ("agent-forwarding", "port-forwarding", "pty", "user-rc", "x11-forwarding")
_IGNORED_FLAGS = {"restrict", "no-touch-required", *_SWITCHES, *(f"no-{s}" for s in _SWITCHES)}
_HOST = r"(?:[\w.*-]{1,255}|\[[0-9A-Fa-f:.]{1,45}\])"
_PORT = r"(?:\*|(?P<port>[1-9][0-9]{0,4}))"
_IGNORED_VALUES = {  # sshd refuses the whole line for a value that it cannot read
    "environment": r"\w+=.*",
    "permitlisten": f"(?:{_HOST}:)?{_PORT}",
    "permitopen": f"{_HOST}:{_PORT}",
    "tunnel": "any|[0-9]{1,9}",
}
_NOT_ENFORCED = {"cert-authority", "command", "principals", "verify-required"}


@frozen
class KeyLine:
    number: int
    key: bytes
    origins: tuple[str, ...]
    expiry: float

    def refusal(self, address: Address) -> str | None:
        if time.time() > self.expiry:
            return "it has expired"
        matching = [origin for origin in self.origins if _matches(origin.lstrip("!"), address)]
        if not matching or any(origin.startswith("!") for origin in matching):
            return f"its from= does not admit {address}"
        return None


def _matches(pattern: str, address: Address) -> bool:
    try:
        return address in ipaddress.ip_network(pattern)
    except ValueError:
        return bool(_ADDRESS_PATTERN.fullmatch(pattern)) and fnmatchcase(str(address), pattern)


def _read_origins(patterns: str) -> tuple[str, ...]:
    """Names are not looked up, so one admits nobody, and one that would exclude is an error."""
    origins = tuple(patterns.lower().split(","))
    for origin in origins:
        pattern = origin.removeprefix("!")
        if _ADDRESS_PATTERN.fullmatch(pattern) and {"*", "?"} & set(pattern):
            continue
        if origin != pattern or _NUMBER_LIKE.fullmatch(pattern) or not _NAME.fullmatch(pattern):
            if not _NETWORK.fullmatch(pattern):
                raise ValueError(f"from= takes addresses here, not {quote(origin)}")
            ipaddress.ip_network(pattern)
    return origins


def _read_expiry(text: str) -> float:
    found = re.fullmatch(r"([0-9]+)(Z|UTC)?", text, re.IGNORECASE)
    if not found or len(found[1]) not in _TIME_FORMATS:
        raise ValueError(f"{quote(text)} is not a time, such as 20301231")
    moment = datetime.strptime(found[1], _TIME_FORMATS[len(found[1])])
    return (moment.replace(tzinfo=UTC) if found[2] else moment).timestamp()


def _read_key(text: str) -> bytes:
    if not (found := _KEY.match(text)):
        raise ValueError("it holds no public key of a supported type")
    key = asyncssh.import_public_key(f"{found[1]} {found[2]}")
    if key.public_data != base64.b64decode(found[2]) or key.get_algorithm() != found[1]:
        raise ValueError("its key is damaged")
    if found[1] == "ssh-rsa" and getattr(key.pyca_key, "key_size", 0) < SMALLEST_RSA_BITS:
        raise ValueError(f"its RSA key has under {SMALLEST_RSA_BITS} bits")
    return key.public_data


def _split_options(line: str) -> tuple[list[tuple[str, str | None]], str]:
    options: list[tuple[str, str | None]] = []
    more = not _KEY.match(line)
    while more and (found := _OPTION.match(line)):
        options.append((found[1].lower(), found[2]))
        line, more = line[found.end() :], found[3] == ","
    return options, "" if more else line


def _is_harmless(name: str, value: str | None) -> bool:
    if value is None:
        return name in _IGNORED_FLAGS
    found = name in _IGNORED_VALUES and re.fullmatch(_IGNORED_VALUES[name], value, re.ASCII)
    return bool(found and int(found.groupdict().get("port") or 0) < 1 << 16)


def read_line(number: int, line: str) -> KeyLine:
    """Raises a `ValueError` that says why the line admits nobody."""
    options, rest = _split_options(line.partition("\0")[0])  # where a line ends for sshd
    key, origins, expiry = _read_key(rest), None, float("inf")
    for name, value in options:
        if name in _NOT_ENFORCED:
            raise ValueError(f"dicebox cannot enforce {name}")
        if name == "from" and value is not None and origins is None:
            origins = _read_origins(value)
        elif name == "expiry-time" and value is not None:
            expiry = min(expiry, _read_expiry(value))
        elif not _is_harmless(name, value):
            raise ValueError(f"the option {quote(name)} is unknown, repeated or badly written")
    return KeyLine(number, key, origins or ("*",), expiry)


class AuthorizedKeys:
    """The file is read at each question, and what is wrong with it is logged when it changes."""

    def __init__(self, path: Path) -> None:
        self._path, self._content = path, b""
        self._lines: list[KeyLine] = []
        self._read()
        if not self._lines:
            raise unreadable(path, Message("it lists no public key"))

    def admits(self, key: asyncssh.SSHKey, address: Address) -> bool:
        self._read()
        for line in self._lines:
            if line.key == key.public_data:
                if not (refusal := line.refusal(address)):
                    return True
                self._pass_over(line.number, refusal)
        return False

    def admits_any(self, devices: Container[str], address: Address) -> bool:
        """Whether one of a person's devices is a key that could log in from there."""
        with suppress(SaveError):  # logins report it
            self._read()
            lines = (line for line in self._lines if device_of(line.key) in devices)
            return any(not line.refusal(address) for line in lines)
        return False

    def _pass_over(self, number: int, why: object) -> None:
        log.warning("%s, line %s, is passed over: %s", self._path, number, why)

    def _read(self) -> None:
        try:
            content = self._path.read_bytes()
        except OSError as error:
            raise unreadable(self._path, error) from error
        if content == self._content:
            return
        self._content, self._lines = content, []
        for number, text in enumerate(content.decode("utf-8-sig", "replace").split("\n"), 1):
            if (line := text.strip(" \t\r")) and not line.startswith("#"):
                try:
                    self._lines.append(read_line(number, line))
                except (ValueError, OverflowError, OSError) as error:
                    self._pass_over(number, error)
