"""Files with an entry for each person, whose name is found whatever its case."""

from typing import TypeVar

from dicebox.core.names import find_name, name_key

T = TypeVar("T")


def entry_of(players: dict[str, T], name: str, blank: T) -> T:
    """The person's entry. If they have none, `blank` becomes it."""
    return players.setdefault(find_name(name, players) or name, blank)


def take_entry(players: dict[str, T], old: str, name: str) -> T | None:
    """Remove the entry of `old`, to give it to `name`; `None` if there is nothing to hand over."""
    found = find_name(old, players)
    return None if found is None or name_key(found) == name_key(name) else players.pop(found)
