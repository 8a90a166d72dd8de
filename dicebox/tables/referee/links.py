"""The links that lead to a table, and to a person."""

import base64
import hmac

from attrs import frozen

from dicebox.tables.codes import KEY_LETTERS
from dicebox.tables.referee.table import SharedTable


@frozen
class Links:
    """A server with no page has no `home`, and so no links."""

    home: str = ""  # such as http://192.168.1.20:8080
    _secret: bytes = b""

    def _key(self, table: SharedTable) -> str:
        signed = hmac.digest(self._secret, f"link {table.code} {table.salt}".encode(), "sha256")
        return base64.b32encode(signed).decode()[:KEY_LETTERS]

    def opens(self, table: SharedTable, key: str) -> bool:
        return bool(self.home) and hmac.compare_digest(self._key(table).encode(), key.encode())

    def to(self, table: SharedTable) -> str:
        return self.home and f"{self.home}/t/{table.code}-{self._key(table).lower()}"

    def to_person(self, code: str) -> str:
        """The code follows a `#`, and so reaches no proxy's log."""
        return self.home and f"{self.home}/link#{code}"
