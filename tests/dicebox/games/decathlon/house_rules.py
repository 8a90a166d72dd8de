"""Seeded random house rules, for the coach's tests."""

from random import Random

import dicebox
from dicebox.games.decathlon.rules.house import read_rules

MODELS = ("100m", "shot-put", "discus", "long-jump", "pole-vault")  # one of each shape
LARGEST = {
    "run": {"like": "100m", "sets": 8, "dice": 8, "rethrows": 10, "six": -12},
    "push": {"like": "shot-put", "attempts": 5},
    "throw": {"like": "discus", "dice": 8, "faces": [1, 2, 3, 4, 5, 6], "attempts": 5},
    "leap": {"like": "long-jump", "dice": 8, "limit": 48, "attempts": 5},
    "bar": {"like": "pole-vault", "first": 1, "rise": 1, "tries": 5},
}


def random_event(like, whim: Random, most_dice, most_times):
    """The table of an event that is played like one of `MODELS`."""
    dice, times = whim.randint(1, most_dice), whim.randint(1, most_times)
    if like == "100m":
        numbers = {"sets": times, "rethrows": whim.randint(0, times), "six": whim.randint(-12, 12)}
    elif like == "shot-put":
        numbers = {"foul": whim.randint(1, 6), "attempts": times}
    elif like == "discus":
        numbers = {"faces": whim.sample(range(1, 7), whim.randint(1, 6)), "attempts": times}
    elif like == "long-jump":
        numbers = {"limit": whim.randint(1, 4 * dice), "attempts": times}
    else:
        numbers = {"fewest": whim.randint(1, dice), "foul": whim.randint(0, 6), "tries": times}
        numbers |= {"first": whim.randint(1, 5 * dice), "rise": whim.randint(dice, 6)}
    return {"like": like, "dice": dice, **numbers}


def programme(*tables):
    events = {f"event-{number}": table for number, table in enumerate(tables)}
    return {"events": events, "programme": list(events)}


def event(table):
    return read_rules(programme(table)).programme[0]


def game_of(tables, players, **options):
    names, rules = [f"P{seat}" for seat in range(players)], programme(*tables)
    return dicebox.new("decathlon", names, house_rules=rules, **{"seed": 1, **options})
