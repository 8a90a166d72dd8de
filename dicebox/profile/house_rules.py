"""House rules that a person keeps by name."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from attrs import define, field

from dicebox.core.errors import SetupError
from dicebox.core.names import find_name, free_name
from dicebox.games.decathlon.rules.house import Lines, read_rules
from dicebox.profile.folder import Folder, Stored

MAX_RULES = 100


@define
class RulesFile:
    format: int = 1
    rules: list[Lines] = field(factory=list)  # each has its name in it

    def names(self) -> dict[Lines, str]:
        return {lines: read_rules(lines).name for lines in self.rules}

    def merge(self, earlier: "RulesFile") -> None:
        """Of two with one name, the other is kept under a number."""
        for lines, name in earlier.names().items():
            house, names = read_rules(lines), self.names()
            if not any(house._replace(name=own).lines in names for own in names.values()):
                self.rules.append(house._replace(name=free_name(name, [*names.values()])).lines)


def _checked(file: RulesFile) -> RulesFile:
    read = [read_rules(lines) for lines in file.rules]
    if not all(house.name and house.lines for house in read):
        raise SetupError("rules that are kept need a name, and something that differs")
    return RulesFile(file.format, [house.lines for house in read])


HOUSE_RULES = Stored("house-rules.json", RulesFile, _checked, merge=RulesFile.merge)


class RuleShelf(dict[Lines, str]):
    """Their names by their lines, as last read or written."""

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder.get(HOUSE_RULES).names())
        self._folder = folder

    def names(self) -> Mapping[Lines, str]:
        return self

    def keep(self, rules: Lines, instead_of: str = "") -> None:
        """They replace others of their name only if that is `instead_of`."""
        name = read_rules(rules).name
        with self._editing() as file:
            others = {known: lines for lines, known in file.names().items() if lines != rules}
            if (taken := find_name(name, others)) not in (None, instead_of):
                raise SetupError("you keep other rules as {name}: choose another name", name=taken)
            others.pop(taken or "", None)
            if len(others) >= MAX_RULES:
                raise SetupError("you can keep {most} sets of rules at most", most=MAX_RULES)
            file.rules = [rules, *others.values()]

    def drop(self, name: str) -> None:
        with self._editing() as file:
            file.rules = [lines for lines, known in file.names().items() if known != name]

    @contextmanager
    def _editing(self) -> Iterator[RulesFile]:
        with self._folder.editing(HOUSE_RULES) as file:
            yield file
        self.clear()
        self.update(file.names())
