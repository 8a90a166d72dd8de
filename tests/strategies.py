"""Hypothesis strategies for whole games."""

from hypothesis import strategies as st

import dicebox
from dicebox.games.decathlon.rules.events import EVENTS

NAMES = ["Ada", "Zoé", "李明", "[/]", "<b>Bo</b>", "=1+1"]
ORDERS = st.sampled_from(["roll", "seats"])


def _new(kind, fewest, most, **options):
    players = st.lists(st.sampled_from(NAMES), min_size=fewest, max_size=most, unique=True)
    return st.builds(dicebox.new, st.just(kind), players, seed=st.integers(0, 10**20), **options)


def new_games():
    events = st.lists(st.sampled_from(list(EVENTS)), min_size=1, max_size=4)
    foes = st.dictionaries(st.sampled_from(["2", "1", "Orc: é"]), st.integers(1, 3), min_size=1)
    scorings = st.sampled_from(["points", "medals"])
    return st.one_of(
        _new("decathlon", 1, 4, events=events, scoring=scorings, order=ORDERS),
        _new("galilee", 2, 2, order=ORDERS, choose_left=st.booleans()),
        _new("sixes", 1, 3, foes=foes),
    )


def finished_games():
    played = new_games().map(lambda game: dicebox.autoplay(game, "random"))
    return played.filter(lambda game: game.over)  # Galilée can lock up
