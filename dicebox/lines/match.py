"""A match played in lines of words, for screen readers and pipes. It knows no terminal."""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from dicebox.analysis.results.wording import figure, goal_name
from dicebox.analysis.reviews import review
from dicebox.core.dice import spell
from dicebox.core.errors import DiceboxError, IllegalMove, Message
from dicebox.core.game import Game
from dicebox.core.language import _, in_context, sentence, translated
from dicebox.core.move import Move
from dicebox.core.names import folded
from dicebox.core.setup import BOT_NAMES
from dicebox.core.work import listening
from dicebox.games.sixes.recap import recap
from dicebox.pages.sentences import markdown_sentences, page_sentences
from dicebox.pages.words import bot_name, named_figures, verdict
from dicebox.play.commentary import ending, new_leader, stakes
from dicebox.play.match import Match, refuse
from dicebox.play.typed import typed_faces
from dicebox.profile import Profile
from dicebox.saves.aids import own_bot_seats
from dicebox.saves.codes import share
from dicebox.spec import rulebook
from dicebox.spec.contracts import Speaker
from dicebox.spec.registry import log, narrator, programme_of, spec_of

HINTED_MOVES = 4
PATIENCE = 2.0  # seconds before a person's own bot is said to be thinking

Commands = Mapping[tuple[str, ...], Callable[[], object]]  # by their words


class Lines:
    """It tells each move through `say`, and `obey` takes a line that the player typed.

    >>> import dicebox
    >>> lines = Lines(Match(dicebox.new("sixes", ["Kai"])), print)
    >>> lines.obey("roll = 5 3 2 1")
    Kai rolls 5 3 2 1. Success, no effect.
    Round 2.
    Kai to play. Moves: roll (4 dice), pass.
    """

    def __init__(
        self, match: Match, say: Callable[[str], object], profile: Profile | None = None
    ) -> None:
        self.match, self._say, self._profile = match, say, profile
        speaker = spec_of(match.game.kind).speaker
        self._words: Speaker[Game] = speaker() if speaker else _FromTheNarrator()
        self.news: list[str] = []  # to be said after the move that it comes of
        self._chapter: list[str] = []
        self._played_itself: Move | None = None
        self._offered_finish = False

    def commands(self) -> Commands:
        """The English word always works, so that a script does in any language."""
        in_scenes = spec_of(self.match.game.kind).sequel is not None
        return {
            **({(in_context("command", "next"), "next"): self._next_scene} if in_scenes else {}),
            (_("hint"), "hint", "h"): self._hint,
            (in_context("command", "undo"), "undo", "u"): self._undo,
            (_("redo"), "redo"): self._redo,
            (in_context("command", "finish"), "finish"): self._finish,
            (_("score"), "score", "sheet"): self._sheet,
            (_("moves"), "moves"): self._prompt,
            (_("rules"), "rules", "i"): self._rules,
            (_("review"), "review", "v"): self._review,
            (_("share"), "share", "x"): lambda: self._say(share(self.match.game)),
        }

    def obey(self, line: str, more: Commands | None = None) -> None:
        """Do a command, of these or of `more`, or play a move. A wrong line is told why."""
        word = folded(line).strip()
        commands = {**self.commands(), **(more or {})}
        try:
            if action := next((a for ws, a in commands.items() if word in map(folded, ws)), None):
                action()
            else:
                self._play(line)
        except DiceboxError as error:
            self._say(sentence(translated(error.reason)))
            if self.match.my_turn:
                self._say(self._moves())

    def go_on(self) -> None:
        """Begin, or begin again after going back."""
        self._announce_chapter()
        self._tell_last()
        self._carry_on()

    def _carry_on(self) -> None:
        """Play what needs no person, and then say who is to do what."""
        match = self.match
        self._played_itself = None
        while True:
            self._announce_chapter()
            if why := match.why_bot_waits:
                self._say_all([sentence(translated(why)), self._ways_on()])
                return
            if match.bot_to_move and match.game.turn in own_bot_seats(match.game):
                if not self._own_bot_moved():
                    continue
            elif match.bot_to_move:
                match.publish(match.bot_work()())
            elif forced := match.forced_move:
                self._played_itself = forced
                match.play(forced)
            else:
                break
            self._tell_last()
        self._prompt()

    def _own_bot_moved(self) -> bool:
        match, name, due = self.match, self.match.game.turn, time.monotonic() + PATIENCE

        def waiting(_done: int, _total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = math.inf
                self._say(_("{name} is thinking. Ctrl+c stops it.", name=name))

        try:
            with listening(waiting):
                after = match.bot_work()()
        except DiceboxError as error:
            match.bot_failure = error.message
        except KeyboardInterrupt:
            match.bot_failure = Message("{name}'s bot was stopped", name=name)
        else:
            match.publish(after)
        return match.bot_failure is None

    def _ways_on(self) -> str:
        levels = ", ".join(bot_name(level) for level in BOT_NAMES)
        again = [_("An empty line asks it again.")] * self.match.bot_to_move
        return " ".join([*again, _("To hand the seat over, type one of: {levels}.", levels=levels)])

    def _see_to_bot(self, word: str) -> None:
        """Ask a person's own bot again, or give its seat to the built-in one of that name."""
        match, name = self.match, str(self.match.game.turn)
        if level := next((b for b in BOT_NAMES if word in (b, folded(bot_name(b)))), None):
            match.seat_bots(match.game.bots | {name: level}, {*own_bot_seats(match.game)} - {name})
        if level or not word:
            match.bot_failure = None
        self._carry_on()

    def _play(self, line: str) -> None:
        match = self.match
        if match.why_bot_waits:
            self._see_to_bot(folded(line).strip())
            return
        words, typed, faces = (
            line.partition("=") if "=" in line.partition(":")[0] else (line, "", "")
        )
        faces, colon, note = faces.partition(":")  # as in: roll = 6 2 1: picks the lock
        words = f"{words.strip()}{colon}{note}"
        if self._played_itself == words.strip():  # a script that spells out every move
            self._played_itself = None
            return
        refuse(match.why_no_move)
        move = self._read(words.strip())
        match.play(move, typed_faces(faces, match.game.sides_due(move)) if typed else None)
        self._tell_last()
        self._carry_on()

    def _read(self, words: str) -> Move:
        """A move by its notation, its first letter or its name. An empty line makes no choice."""
        game = self.match.game
        if not words and len(game.moves) > 1:
            raise IllegalMove("choose a move first")
        for move in game.moves:
            if folded(self._words.label(game, move)).partition(":")[0].strip() == folded(words):
                return move
        verb, space, rest = words.partition(" ")
        if not rest and len(named := [m for m in game.moves if m.verb == verb.lower()]) == 1:
            return named[0]  # such as `hit`, with one foe
        meant = {move.verb for move in game.moves if move.verb.startswith(verb.lower())}
        with suppress(IllegalMove):
            if len(verb) < 2 and len(meant) == 1:
                return game.check(f"{meant.pop()}{space}{rest}")
        return game.check(words)

    def _tell_last(self) -> None:
        game = self.match.game
        remarks = [new_leader(game.undo(), game), ending(game)] if game.history else []
        self._say_all([*log(game, 1), *filter(None, remarks), *self.news])
        self.news.clear()

    def _announce_chapter(self) -> None:
        game = self.match.game
        if not game.over and (chapter := self._words.chapter(game)) != self._chapter:
            self._chapter = chapter
            self._say_all(chapter)

    def _prompt(self) -> None:
        game = self.match.game
        if game.over:
            self._sheet()
            self._say(verdict(game))
        else:
            needed = stakes(game) and sentence(stakes(game))
            said = [self._words.situation(game), needed, verdict(game), self._moves()]
            self._say(" ".join(filter(None, said)))
            if not self._offered_finish and self.match.can_finish_quickly():
                self._offered_finish = True
                self._say(_("The game is decided. Type finish to have a bot play the rest."))

    def _finish(self) -> None:
        if not self.match.can_finish_quickly():
            raise IllegalMove("only a decided game against bots can be finished quickly")
        self.match.publish(self.match.finish_work()())
        self.go_on()

    def _next_scene(self) -> None:
        self.match.next_scene()
        self._say(f"{_('Next scene')}.")
        self._chapter = []
        self.go_on()

    def _moves(self) -> str:
        return _("Moves: {moves}.", moves=", ".join(map(self._option, self.match.game.moves)))

    def _option(self, move: Move) -> str:
        label = self._words.label(self.match.game, move)
        says_no_more = folded(label) == folded(str(move)) or (
            move.faces and label.endswith(spell(move.faces))
        )
        return str(move) if says_no_more else f"{move} ({label})"

    def _sheet(self) -> None:
        self._say_all(self._words.sheet(self.match.game))

    def _hint(self) -> None:
        advice = self.match.hint_work()()
        values = {str(o.move): f"({figure(o.value, advice.goal)})" for o in advice[:HINTED_MOVES]}
        heading = goal_name(advice.goal) + f" ({_('estimate')})" * (not advice.exact)
        self._say(_("Best: {move}. {why}", move=advice[0].move, why=advice.why))
        self._say(named_figures(heading, values))

    def _rules(self) -> None:
        game, programme = self.match.game, programme_of(self.match.game.kind)
        event = programme.facing(game).event if programme and not game.over else None
        for section in rulebook.topic(event or game.kind):
            self._say_all(markdown_sentences(section.markdown))

    def _review(self) -> None:
        self.match.begin_review()
        game = self.match.game
        if spec_of(game.kind).has_recap:
            page = (self._profile.recap if self._profile else recap)(game).page()
        else:  # with the moves as they are typed: a button's label may hold signs
            page = (self._profile.review if self._profile else review)(game).page()
        self._say_all(page_sentences(page))

    def _say_all(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._say(line)

    def _undo(self) -> None:
        self.match.undo()
        self._say(_("Undone."))
        self.go_on()

    def _redo(self) -> None:
        self.match.redo()
        self.go_on()


class _FromTheNarrator:
    """For a game whose spec brings no speaker."""

    def chapter(self, game: Game) -> list[str]:
        return []

    def situation(self, game: Game) -> str:
        return sentence(narrator(game.kind).whereabouts(game))

    def label(self, game: Game, move: Move) -> str:
        return narrator(game.kind).label(game, move)

    def sheet(self, game: Game) -> list[str]:
        return [named_figures(_("Total"), game.scores)]
