"""House rules for the tests: a family's, and random ones."""

from pathlib import Path
from random import Random

from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.house import KEYS

SUNDAY = Path(__file__).with_name("sunday.toml")
SUNDAY_SAID = "110 metre hurdles: 3 rethrows."
LONG = {"events": {f"e{n}": {"like": "hurdles", "rethrows": n % 3} for n in range(20)}}


def random_rules(seed, most_dice=4):
    """Every one of the ten with other numbers, few dice, and a title that looks like markup."""
    rng, events = Random(seed), {}
    for key, shape in EVENTS.items():
        allowed = KEYS[type(shape)]
        table = {name: rng.choice([*numbers[:most_dice]]) for name, numbers in allowed.items()}
        table |= {name: rng.choice(allowed[name]) for name in ("six", "foul") if name in allowed}
        if "faces" in table:
            table["faces"] = rng.sample(range(1, 7), rng.randint(1, 6))
        if "fewest" in table:
            table["fewest"] = rng.randint(1, table["dice"])
        events[key] = table
    events["discus"]["title"] = "<b>[/] *x*"
    return {"events": events, "programme": rng.sample([*EVENTS], len(EVENTS))}
