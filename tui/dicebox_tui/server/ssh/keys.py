"""The host's key, the players' keys, and the list of those admitted."""

import hashlib
import os
from pathlib import Path

import asyncssh

from dicebox import SaveError
from dicebox.core.errors import Message
from dicebox.core.names import printable
from dicebox.saves.disk import cause_of, write_atomically


def player_of(key: asyncssh.SSHKey) -> str:
    return hashlib.sha256(key.public_data).hexdigest()[:32]


def _unreadable(path: Path, error: Exception, otherwise: Message) -> SaveError:
    cause = cause_of(error) if isinstance(error, OSError) else otherwise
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
    except (OSError, ValueError) as error:
        raise _unreadable(path, error, Message("it is not a private key")) from error


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        if not text.strip():
            raise ValueError
        return asyncssh.import_authorized_keys(text)
    except (OSError, ValueError) as error:
        raise _unreadable(path, error, Message("it lists no public key")) from error
