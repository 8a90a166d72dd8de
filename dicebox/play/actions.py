"""All that a person can do with a match, beside its moves. What they open loads on first use."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.pages.words import bot_name
from dicebox.play.evening import stronger_bot
from dicebox.play.match import Match, rematch
from dicebox.play.outcomes import Action, Outcome, Slow
from dicebox.spec.registry import house_of, house_rules_of, spec_of

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice
    from dicebox.pages.forms import Form
    from dicebox.play.desk import Desk
    from dicebox.spec.contracts import KeptRules


def actions_of(
    match: Match, desk: "Desk | None" = None, shelf: "KeptRules | None" = None
) -> dict[str, Action]:
    """By id. One that could never be done in this match is left out.

    House rules can be kept on the `shelf`, or else on the desk's.

    >>> import dicebox
    >>> match = Match(dicebox.new("galilee", ["Ada", "Bo"]))
    >>> actions_of(match)["undo"].refusal
    'there is no move to undo'
    >>> match.play("roll")
    >>> actions_of(match)["undo"].do()
    >>> len(match.game.history)
    0
    """
    own = _next_games(match, desk) if desk and match.is_on_a_desk else ()
    found = (
        *_aids(match),
        *_readings(match, desk),
        *_house(match, desk, shelf),
        *_settings(match),
        *own,
    )
    return {action.id: action for action in found}


def _aids(match: Match) -> Iterator[Action]:
    if match.allows_hints:
        yield Action("hint", _("Hint"), "aid", partial(_hint, match), match.why_no_hint)
    if match.allows_undo:
        yield Action("undo", _("Undo"), "aid", match.undo, match.why_no_undo)
    if match.allows_changes:
        yield Action("redo", _("Redo"), "aid", match.redo, match.why_no_redo)
    if match.may_have_bots:
        yield Action("hurry", _("Fast-forward"), "aid", match.hurry, match.why_no_hurry)
        finish = partial(_offer_to_finish, match)
        yield Action("finish", _("Finish quickly"), "aid", finish, match.why_no_finish, opens=True)


def _hint(match: Match) -> Outcome:
    def show(advice: "Advice") -> None:
        if match.show_hint(game, advice):
            match.pick_for(advice[0].move)

    work, game = match.hint_work(), match.game
    return Slow(work, show)


def _offer_to_finish(match: Match) -> Outcome:
    from dicebox.pages.forms import question

    text = _("Let a bot make your last moves? The game is kept, but it gets no grade.")
    return question(_("The game is decided"), text, _("Finish quickly"), match.finish)


def _readings(match: Match, desk: "Desk | None") -> Iterator[Action]:
    def reading(name: str) -> Callable[[], Outcome]:
        def work() -> Outcome:
            from dicebox.play.readings import READINGS

            return READINGS[name](match, desk)

        return work

    spec, unplayed = spec_of(match.game.kind), Message("no move has been made yet")
    why = None if match.game.history else unplayed
    yield Action("log", _("Log"), "game", reading("log"), why, opens=True, follows=True)
    label, why = _("Recap") if spec.has_recap else _("Review"), match.why_no_review
    yield Action("review", label, "ending", reading("review"), why, True, spec.has_recap)
    if (match.game.over or match.game.league) and match.standings is not None:
        yield Action("standings", _("Standings"), "ending", match.standings.page, opens=True)
    yield Action("share", _("Share"), "ending", reading("share"), match.why_no_share, opens=True)
    yield Action("rules", _("Rules"), "game", reading("rules"), opens=True)


def _house(match: Match, desk: "Desk | None", shelf: "KeptRules | None") -> Iterator[Action]:
    def show() -> Outcome:
        from dicebox.pages.report import Page

        house = house_of(match.game.kind)
        own = desk.profile.house_rules() if desk and shelf is None else shelf
        if own is None or rules in own.names():
            return Page(house.name(rules), house.differences(rules))
        return house.keeping(rules, own)

    if rules := house_rules_of(match.game):
        yield Action("house", _("House rules"), "game", show, opens=True)


def _settings(match: Match) -> Iterator[Action]:
    def correct() -> Outcome:
        from dicebox.play.corrections import choose_correction

        return choose_correction(match)

    def throwing() -> Outcome:
        from dicebox.play.real_dice import way_form

        return way_form(match)

    def seats() -> Outcome:
        from dicebox.play.setup import seats_form

        return seats_form(match)

    def next_scene() -> Outcome:
        from dicebox.play.setup import next_scene_form

        return next_scene_form(match)

    game, spec = match.game, spec_of(match.game.kind)
    over = Message("the game is over") if game.over else None
    if match.allows_corrections:
        nothing = None if game.history else Message("no move has been made yet")
        yield Action("correct", _("Correct a throw"), "game", correct, nothing, opens=True)
    if match.allows_typed_dice:
        yield Action("dice", _("Real dice"), "game", throwing, over, opens=True)
    if match.allows_changes:
        yield Action("seats", _("Who plays each seat"), "game", seats, over, opens=True)
    if spec.sequel and match.directs:
        yield Action("next", _("Next scene"), "ending", next_scene, opens=True)
    if spec.director:
        forms = spec.director().asides(game) if match.directs or match.people else {}
        forms |= spec.director().directions(game) if match.directs and not over else {}
        late = over and Message("the scene is over: that can go in the next")
        for key, form in forms.items():
            yield Action(key, form.title, "scene", partial(playing, match, form), late, opens=True)


def playing(match: Match, form: "Form") -> "Form":
    """A game's form, which gives a move, as one that plays it."""
    return form._replace(work=lambda values: match.play(match.game.check(form.work(values))))


def _next_games(match: Match, desk: "Desk") -> Iterator[Action]:
    def set_up() -> Outcome:
        from dicebox.play.setup import new_game_form

        return new_game_form(desk, game)

    def against(bot: str) -> Game:
        return rematch(game).with_bots(dict.fromkeys(game.bots, bot))

    game = match.game
    if match.allows_changes and not spec_of(game.kind).sequel:
        early = None if game.over else Message("a rematch waits for the end of the game")
        yield Action("rematch", _("Rematch"), "ending", lambda: desk.start(rematch(game)), early)
    if bot := stronger_bot(game):
        label = _("Face the {bot} bot", bot=bot_name(bot))
        yield Action("stronger", label, "ending", lambda: desk.start(against(bot)))
    yield Action("new", _("New game"), "game", set_up, opens=True)
