"""The line from `dicebox admin` to a running server: a socket in the data folder.

A request is one line of JSON, and so is its answer. A backup's bytes follow that answer.
"""

import json
import secrets
import shutil
import socket
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import IO, Any

from dicebox.core.errors import DiceboxError, SaveError
from dicebox.core.language import current_language
from dicebox.core.names import printable
from dicebox.disk.files import cause_of, sync
from dicebox.tables.folders import DataFolder

PATIENCE_SECONDS = 600
LONGEST_ADDRESS = 100  # bytes; the system allows a socket's path little more


@contextmanager
def _address_of(path: Path) -> Iterator[str]:
    if len(bytes(path)) <= LONGEST_ADDRESS:
        yield str(path)
    else:
        with chdir(path.parent):
            yield path.name


@contextmanager
def listening(data: DataFolder) -> Iterator[socket.socket]:
    """For the server that holds the folder."""
    path = data.admin_socket
    path.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX) as listener:
        with _address_of(path) as address:
            listener.bind(address)
        try:
            path.chmod(0o600)
            listener.listen()  # only from here on can anyone connect
            yield listener
        finally:
            path.unlink(missing_ok=True)


@contextmanager
def _asking(data: DataFolder, command: str, argument: str) -> Iterator[tuple[Any, IO[bytes]]]:
    shown = printable(str(data.path))
    with socket.socket(socket.AF_UNIX) as line:
        line.settimeout(PATIENCE_SECONDS)
        try:
            with _address_of(data.admin_socket) as address:
                line.connect(address)
        except (FileNotFoundError, ConnectionRefusedError):
            raise DiceboxError(
                "no server is running on {path}: give its folder with --data", path=shown
            ) from None
        except OSError as error:
            cause = cause_of(error)
            raise SaveError("cannot read {path}: {cause}", path=shown, cause=cause) from error
        request = {"command": command, "argument": argument, "language": current_language()}
        line.sendall(json.dumps(request).encode() + b"\n")
        with line.makefile("rb") as answers:
            if not (heard := answers.readline()).endswith(b"\n"):
                raise DiceboxError("the server stopped before it had answered")
            answer = json.loads(heard)
            if "refusal" in answer:
                raise DiceboxError("the server refuses: {cause}", cause=answer["refusal"])
            yield answer["result"], answers


def ask(data: DataFolder, command: str, argument: str = "") -> Any:
    with _asking(data, command, argument) as (result, _rest):
        return result


def fetch_backup(data: DataFolder, path: Path) -> None:
    """Replace the file whole or not at all. It holds the host's key, so it is its owner's alone."""
    target, shown = path.resolve(), printable(str(path))
    if target.exists() and not target.is_file():
        raise SaveError("{path} is not a plain file", path=shown)
    if target.is_relative_to(data.path.resolve()):
        raise SaveError("a backup goes outside the server's data folder")
    draft = target.with_name(f".{secrets.token_hex(6)}.dicebox-tmp")
    try:
        with draft.open("xb") as file:
            draft.chmod(0o600)
            with _asking(data, "backup", "") as (size, archive):
                shutil.copyfileobj(archive, file)
            if file.tell() != size:
                raise DiceboxError("the server stopped before it had answered")
            file.flush()
            sync(file.fileno())
        draft.replace(target)
    except OSError as error:
        cause = cause_of(error)
        raise SaveError("cannot write {path}: {cause}", path=shown, cause=cause) from error
    finally:
        draft.unlink(missing_ok=True)
