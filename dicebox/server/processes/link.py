"""How messages travel between the server and its own processes.

They are pickled, as in `multiprocessing`: both ends are this code, on a socket pair that has no
address, and no byte from a client is ever unpickled.
"""

import asyncio
import pickle
import socket
import struct
from typing import Any

from attrs import frozen

_LENGTH = struct.Struct("!I")


def pack(message: object) -> bytes:
    data = pickle.dumps(message)
    return _LENGTH.pack(len(data)) + data


async def next_message(reader: asyncio.StreamReader) -> Any:
    """The next message, or `None` once the other end has gone."""
    try:
        [length] = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
        return pickle.loads(await reader.readexactly(length))
    except (EOFError, OSError):
        return None


@frozen
class Link:
    """A process's end of its line to the server."""

    socket: socket.socket

    def send(self, message: object) -> None:
        self.socket.sendall(pack(message))

    def receive(self) -> Any:
        """The next message, or `None` once the server has gone."""
        try:
            [length] = _LENGTH.unpack(self._read(_LENGTH.size))
            return pickle.loads(self._read(length))
        except (EOFError, OSError):
            return None

    def _read(self, count: int) -> bytes:
        data = b""
        while len(data) < count:
            if not (more := self.socket.recv(count - len(data))):
                raise EOFError
            data += more
        return data
