"""What fills the blanks in the rule text of Compte tes 6."""

from collections.abc import Iterable

from dicebox.core.language import _, decimal
from dicebox.games.sixes.odds import exactly

TABLES = (range(1, 6), range(6, 11))  # two, to fit a narrow pane
SMALLEST_SHOWN = 0.1


def exact_sixes() -> str:
    return "\n\n".join(map(_table, TABLES))


def _table(pools: range) -> str:
    rows = [[_("Sixes"), *(f"{pool}d" for pool in pools)], ["--:"] * (len(pools) + 1)]
    rows += [[str(k), *(_cell(pool, k) for pool in pools)] for k in range(pools[-1] + 1)]
    return "\n".join(map(_line, rows))


def _cell(pool: int, sixes: int) -> str:
    if sixes > pool:
        return "-"
    share = 100 * float(exactly(pool, sixes))
    return decimal(share) if round(share, 1) else f"<{decimal(SMALLEST_SHOWN)}"


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
