"""The links that lead to a table, and to a person."""

import base64
import hmac
from functools import lru_cache

from attrs import frozen

from dicebox.tables.codes import KEY_LETTERS
from dicebox.tables.referee.table import SharedTable


@lru_cache(1024)  # each move's view has the link
def _signed(secret: bytes, text: str) -> str:
    return base64.b32encode(hmac.digest(secret, text.encode(), "sha256")).decode()[:KEY_LETTERS]


@frozen
class Links:
    """A server with no page has no `home`, and so no links."""

    home: str = ""  # such as http://192.168.1.20:8080
    _secret: bytes = b""

    def _key(self, table: SharedTable) -> str:
        return _signed(self._secret, f"link {table.code} {table.salt}")

    def opens(self, table: SharedTable, key: str) -> bool:
        return bool(self.home) and hmac.compare_digest(self._key(table).encode(), key.encode())

    def to(self, table: SharedTable) -> str:
        return self.home and f"{self.home}/t/{table.code}-{self._key(table).lower()}"

    def to_person(self, code: str) -> str:
        """The code follows a `#`, and so reaches no proxy's log."""
        return self.home and f"{self.home}/link#{code}"
