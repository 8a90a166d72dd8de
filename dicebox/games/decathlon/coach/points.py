"""Playing for points: each value is an expected final total, and exact."""

from dicebox.games.decathlon.coach import tables
from dicebox.games.decathlon.coach.models import solo_of
from dicebox.games.decathlon.coach.places import Moment, moment_of, options_of
from dicebox.games.decathlon.rules.events import awards
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.position import Contest
from dicebox_kernels.decathlon.arrays import Floats, Ints


def criteria(moment: Moment, options: Ints) -> list[Floats]:
    """What an expert weighs: the event's expected result, and then this turn's mark."""
    return solo_of(moment.events[0]).expert(moment.turn).criteria(options, moment.card)


def move_values(game: Decathlon, contest: Contest) -> tuple[float, ...]:
    moment = moment_of(game)
    elsewhere = _scored(game)[contest.seat] + tables.mean(moment.events[1:])
    here = criteria(moment, options_of(contest, moment.plan))[0]
    return tuple((elsewhere + here).tolist())


def seat_values(game: Decathlon) -> tuple[float, ...]:
    contest = game.position.current
    if not isinstance(contest, Contest):
        to_come = tables.mean(game.options.events[len(game.position.done) :])
        return tuple(float(scored + to_come) for scored in _scored(game))
    moment = moment_of(game)
    means, field = solo_of(moment.events[0]).means, moment.field
    here = [means[field.turn_of(place)][card] for place, card in enumerate(moment.cards)]
    here[moment.place] = criteria(moment, options_of(contest, moment.plan))[0].max()
    later = tables.mean(moment.events[1:])
    return tuple(a + b + later for a, b in zip(_scored(game), moment.by_seat(here), strict=True))


def _scored(game: Decathlon) -> tuple[int, ...]:
    """The points of the finished events, even where the standing counts honours."""
    if game.options.scoring == "points":
        return game.standing
    gains = [awards(contest.results, "points") for contest in game.position.done]
    return tuple(sum(gained[seat] for gained in gains) for seat in range(len(game.players)))
