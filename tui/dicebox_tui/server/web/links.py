"""The page's address, and each table's own link."""

import base64
import hmac

from attrs import frozen

from dicebox_tui.server.tables.table import SharedTable

KEY_BYTES = 15


@frozen
class Links:
    home: str  # such as http://192.168.1.20:8080
    _secret: bytes

    def ticket(self, table: SharedTable) -> str:
        """The last part of a table's link: its code, and a key that cannot be guessed."""
        named = f"link {table.code} {table.salt}".encode()
        key = hmac.digest(self._secret, named, "sha256")[:KEY_BYTES]
        return f"{table.code}-{base64.b32encode(key).decode().lower()}"

    def to(self, table: SharedTable) -> str:
        return f"{self.home}/t/{self.ticket(table)}"
