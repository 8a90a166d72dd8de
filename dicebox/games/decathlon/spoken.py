"""The Decathlon in sentences, for a screen reader."""

from dicebox.core.dice import spell
from dicebox.core.language import _, sentence
from dicebox.core.move import Move
from dicebox.games.decathlon import commentary, text
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.tray import running_totals
from dicebox.pages.words import named_figures


def chapter(game: Decathlon) -> list[str]:
    heading = _(
        "Event {number} of {count}: {event}.",
        number=len(game.position.done) + 1,
        count=len(game.options.events),
        event=text.event_name(str(game.event)),
    )
    totals = named_figures(text.total_name(game), game.scores)  # these stand until the event ends
    so_far = [*_results(game)[-1:], totals] if game.results else []
    return [*so_far, f"{heading} {text.event_rule(str(game.event))}"]


def situation(game: Decathlon) -> str:
    contest = game.position.current
    if not isinstance(contest, Contest):
        return _("The highest die starts.")
    facts = [sentence(text.situation(contest))]
    if game.run_up and not game.kept and not game.moves[0].faces:
        facts.append(commentary.rule(game))
    if game.kept:
        facts.append(_("Kept: {dice}, worth {total}.", dice=spell(game.kept), total=game.total))
    if game.to_beat is not None:
        facts.append(_("The mark to beat is {mark}.", mark=game.to_beat))
    return " ".join(facts)


def label(game: Decathlon, move: Move) -> str:
    return (commentary.offer if len(game.moves) > 1 else text.label)(game, move)


def sheet(game: Decathlon) -> list[str]:
    marks = {name: mark for name, mark in game.marks.items() if mark is not None}
    under_way = [named_figures(_("Best marks in this event"), marks)] if marks else []
    return [*_results(game), _totals(game), *under_way]


def _results(game: Decathlon) -> list[str]:
    return [
        named_figures(
            text.event_name(event),
            {name: _("no mark") if mark is None else mark for name, mark in marks.items()},
        )
        for event, marks in game.results.items()
    ]


def _totals(game: Decathlon) -> str:
    return named_figures(
        text.total_name(game), dict(zip(game.players, running_totals(game), strict=True))
    )
