"""Names for grades, set around what the built-in bots give away in a whole Decathlon."""

from dicebox.core.language import _

CASUAL, RANDOM = 18.5, 96.0


def levels() -> list[tuple[float, str]]:
    """Each level's name, best first, after the most points that it allows."""
    return [
        (CASUAL / 8, _("Olympian")),
        (CASUAL * 3 / 8, _("Master")),
        (CASUAL * 3 / 4, _("Skilled")),
        (CASUAL * 3 / 2, _("Amateur")),
        ((CASUAL + RANDOM) / 2, _("Beginner")),
        (float("inf"), _("Coin tosser")),
    ]


def level(grade: float) -> str:
    """The level of someone who gives away this many points in a whole Decathlon.

    >>> level(0), level(CASUAL), level(RANDOM)
    ('Olympian', 'Amateur', 'Coin tosser')
    """
    return next(name for most, name in levels() if grade <= most)
