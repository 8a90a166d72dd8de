"""The host's key, and the players' keys."""

import hashlib
import os
from pathlib import Path

import asyncssh

from dicebox.core.errors import Message, SaveError
from dicebox.core.names import printable
from dicebox.disk.files import cause_of, write_atomically


def player_of(key: asyncssh.SSHKey) -> str:
    return device_of(key.public_data)


def device_of(public_key: bytes) -> str:
    return hashlib.sha256(public_key).hexdigest()[:32]


def unreadable(path: Path, why: OSError | Message) -> SaveError:
    cause = cause_of(why) if isinstance(why, OSError) else why
    return SaveError("cannot read {path}: {cause}", path=printable(str(path)), cause=cause)


def host_key(path: Path) -> asyncssh.SSHKey:
    """The key in the file, made on first use. A damaged one is never replaced."""
    if not path.exists():
        before = os.umask(0o077)
        try:
            key = asyncssh.generate_private_key("ssh-ed25519")
            write_atomically(path, key.export_private_key())
        finally:
            os.umask(before)
    try:
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise unreadable(path, error) from error
    except ValueError as error:
        raise unreadable(path, Message("it is not a private key")) from error
