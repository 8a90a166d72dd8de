"""Seeding the global generators from which a person's own bot may draw lots."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from threading import RLock

_generators = RLock()  # they are the whole process's, so threads must take turns
lots_are_held = ContextVar("lots_are_held", default=False)


def seed_lots(seed: str) -> None:
    """By a hash, since a generator's state would give its seed away, and with it the dice."""
    import numpy as np

    random.seed(sha256(f"lots:{seed}".encode()).digest())
    np.random.seed(random.getrandbits(32))


@contextmanager
def seeded_lots(seed: str) -> Iterator[None]:
    """Seed `random` and `numpy.random` for the code inside, and then put them back as they were."""
    import numpy as np

    with _generators:
        plain, numeric = random.getstate(), np.random.get_state(legacy=False)
        token = lots_are_held.set(True)
        try:
            seed_lots(seed)
            yield
        finally:
            lots_are_held.reset(token)
            random.setstate(plain)
            np.random.set_state(numeric)
