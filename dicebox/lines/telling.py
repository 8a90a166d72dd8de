"""Saying a match as it goes: each move once, and then who is to do what."""

from collections.abc import Callable, Iterator
from typing import cast

from attrs import evolve

from dicebox.analysis.results import Advice
from dicebox.analysis.results.wording import figure, goal_name
from dicebox.core.dice import spell
from dicebox.core.game import Game
from dicebox.core.language import _, sentence
from dicebox.core.move import Move
from dicebox.core.names import folded
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.tray import ended_an_event
from dicebox.pages.sentences import page_sentences
from dicebox.pages.words import named_figures, verdict
from dicebox.play.commentary import ending, new_leader, stakes
from dicebox.play.match import Match
from dicebox.play.race import DailyRace, Race
from dicebox.play.real_dice import due_form
from dicebox.spec.registry import house_summary, spec_of, tell_last, title_of

Say = Callable[..., object]  # it takes any number of lines, and leaves out the empty ones

HINTED_MOVES = 4


class Teller:
    """It remembers what it has said, so it can be asked for the news at any time."""

    def __init__(self, match: Match) -> None:
        self.match, self.words = match, spec_of(match.game.kind).speaker()
        self._told = match.game
        self._chapter: list[str] = []
        self._throw_is_heard = self._offered_finish = False

    def opening(self) -> Iterator[str]:
        match, title = self.match, title_of(self.match.game.kind)
        yield (
            f"{_('Daily Decathlon')}, {match.day}." if isinstance(match, DailyRace) else f"{title}."
        )
        yield from house_summary(match.game)
        if match.lane and not match.game.over:
            yield from match.lane.lines()

    def new_moves(self) -> Iterator[str]:
        """What stands after an undo has been said before, and so has all but a corrected move."""
        game, told = self.match.game, self._told.history
        self._told, self._throw_is_heard = game, self._throw_is_heard and game.history == told
        if game.history.first(len(told)) == told:
            for count in range(len(told), len(game.history)):
                yield from self._move(game.rewind(count), game.rewind(count + 1))
                self._throw_is_heard = True
            return
        pairs = enumerate(zip(told, game.history, strict=False), 1)
        if changed := next((count for count, (old, new) in pairs if old != new), 0):
            yield tell_last(game.rewind(changed))
            self._throw_is_heard = changed == len(game.history)

    def _move(self, before: Game, game: Game) -> Iterator[str]:
        yield from self._new_chapter(before)
        yield from (tell_last(game), new_leader(before, game))
        if (lane := self.match.lane) and lane.legs and ended_an_event(cast(Decathlon, game)):
            yield from (lane.told(lane.legs[-1]), lane.standing())

    def _new_chapter(self, game: Game) -> Iterator[str]:
        if (chapter := self.words.chapter(game)) != self._chapter:
            self._chapter = chapter
            yield from chapter

    def prompt(self) -> Iterator[str]:
        match, game = self.match, self.match.game
        if game.over:
            yield from self._result()
            return
        yield from self._new_chapter(game)
        if not match.my_turn:
            yield verdict(game)
            return
        needed = stakes(game) and sentence(stakes(game))
        said = [self._throw(), self.words.situation(game), needed, verdict(game), self.options()]
        yield " ".join(filter(None, said))
        if not (self._offered_finish or match.why_no_finish):
            self._offered_finish = True
            yield _("The game is decided. Type finish to have a bot play the rest.")

    def _throw(self) -> str:
        """The mover's dice, for one who comes back to them."""
        game = self.match.game
        last = game.history[-1] if game.history else None
        if self._throw_is_heard or not (last and last.dice and last.player == game.turn):
            return ""
        return _("Last throw: {dice}.", dice=spell(last.dice))

    def _result(self) -> Iterator[str]:
        match, game = self.match, self.match.game
        yield from (ending(game), *self.words.sheet(game), verdict(game))
        if isinstance(match, Race):
            page = match.result().page()
            if isinstance(match, DailyRace):  # it ends on a row of shapes, which `share` gives
                page = evolve(page, blocks=page.blocks[:-1])
            yield from page_sentences(page)

    def options(self) -> str:
        """The legal moves, as they are typed."""
        game = self.match.game
        if form := due_form(self.match):
            [field] = form.fields
            if field.shape == "mark":
                return _("Type the mark, or foul.")
            return _("Type the faces: {count} in all.", count=len(field.sides))
        counted = [move for move in game.moves if move.verb == "roll" and move.number]
        said = [self._option(move) for move in game.moves if move not in counted]
        return _("Moves: {moves}.", moves=", ".join([*self._any_count(counted), *said]))

    def _any_count(self, rolls: list[Move]) -> list[str]:
        """The pole vault's rolls in one phrase, without those of too few dice to clear the bar."""
        risks = {roll: self._label(roll)[1] for roll in rolls}
        alike = [roll for roll in rolls if risks[roll] == risks[rolls[-1]]]
        if len(alike) < 2:
            return [*map(self._option, alike)]
        span = _("{first} to {last}, for that many dice", first=alike[0], last=alike[-1])
        return [f"{span} ({risks[alike[0]]})"]

    def _label(self, move: Move) -> tuple[str, str]:
        name, _colon, risk = self.words.label(self.match.game, move).partition(": ")
        return name.strip(), risk

    def _option(self, move: Move) -> str:
        """A label that begins as the move is typed takes its place, so that none is said twice."""
        name, risk = self._label(move)
        if folded(name).startswith(folded(str(move))):
            typed = name[0].lower() + name[1:]
        elif move.faces and name.endswith(spell(move.faces)):
            typed = str(move)
        else:
            typed, risk = str(move), self.words.label(self.match.game, move)
        return f"{typed} ({risk})" if risk else typed


def hint_sentences(advice: Advice) -> Iterator[str]:
    values = {str(o.move): f"({figure(o.value, advice.goal)})" for o in advice[:HINTED_MOVES]}
    yield _("Best: {move}. {why}", move=advice[0].move, why=advice.why)
    yield named_figures(goal_name(advice.goal) + f" ({_('estimate')})" * (not advice.exact), values)
