"""What the coach remembers of an event."""

from attrs import evolve

from dicebox.games.decathlon.coach.models import SMALL_KEPT, content, event_of, solo_of


def test_an_event_and_its_solution_are_forgotten_together():
    solo_of("hurdles")
    for rethrows in range(SMALL_KEPT):
        event_of(evolve(content("100m"), sets=1, size=1, rethrows=rethrows))
    assert solo_of("hurdles").event is event_of("hurdles")
