"""A match played in lines: reading a person's move, and playing what needs no person."""

import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import cast

from dicebox.core.errors import DiceboxError, IllegalMove, Message
from dicebox.core.language import _, explained, sentence
from dicebox.core.move import Move
from dicebox.core.names import folded
from dicebox.core.setup import BOT_NAMES
from dicebox.core.work import listening
from dicebox.lines.telling import Say, Teller, hint_sentences
from dicebox.pages.words import bot_name
from dicebox.play.match import Match, refuse
from dicebox.play.outcomes import Outcome
from dicebox.play.real_dice import due_form, throw_form
from dicebox.play.typed import could_be_numbers, typed_faces
from dicebox.saves.aids import own_bot_seats

PATIENCE = 2.0  # seconds before work is worth a word


def if_slow(say: Callable[[], object]) -> AbstractContextManager[None]:
    """Call `say`, once, if the work inside takes long."""
    due = time.monotonic() + PATIENCE

    def waiting(_done: int, _total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = math.inf
            say()

    return listening(waiting)


class MatchInLines:
    """
    >>> import dicebox
    >>> lines = MatchInLines(Match(dicebox.new("sixes", ["Kai"])), lambda *said: print(*said))
    >>> lines.play("roll = 5 3 2 1")
    >>> lines.carry_on()
    Compte tes 6.
    Round 1. Kai rolls 5 3 2 1. Success, no effect...
    Round 2. Kai to play. Moves: roll (4 dice), pass.
    """

    def __init__(self, match: Match, say: Say) -> None:
        self.match, self.teller, self._say = match, Teller(match), say
        self.news: list[str] = []  # to be said after the move that it comes of
        self._is_opened = False
        self._prompted: object = None
        self._standings: object = None  # as last said
        self._played_itself: tuple[object, Move | None] = None, None  # from where, and what

    def prompt_again(self) -> None:
        self._prompted = None

    def carry_on(self) -> None:
        """Say what has happened, play what needs no person, and say who is to do what."""
        match = self.match
        if not self._is_opened:
            self._is_opened = True
            self._say(*self.teller.opening())
        while True:
            self._say(*self.teller.new_moves(), *self.news)
            self.news.clear()
            if match.bot_to_move and not match.why_bot_waits:
                self._move_bot()
            elif match.forced_move and self._played_itself[0] is not match.game.history:
                self._played_itself = match.game.history, match.forced_move
                match.play_forced()
                if self._played_itself[0] is match.game.history:
                    return  # the referee has yet to answer
            else:
                break
        if match.hint:
            self._say(*hint_sentences(match.hint))
            match.hint = None
        self._prompt()
        standings = match.standings if match.game.over else None
        if standings is not None and standings != self._standings:
            self._standings = standings
            self._say(sentence(standings.line()))

    def _prompt(self) -> None:
        """Another person's turn is announced once, however many moves it has."""
        match, game, why = self.match, self.match.game, self.match.why_bot_waits
        state = (game.history, game.options, match.way) if match.my_turn or game.over else game.turn
        if state != self._prompted:
            self._prompted = state
            said = [explained(why), self._ways_on()] if why else self.teller.prompt()
            self._say(*said)

    # Bots.

    def _move_bot(self) -> None:
        match, name = self.match, self.match.game.turn
        if name not in own_bot_seats(match.game):
            match.publish(match.bot_work()())
            return
        try:
            with if_slow(partial(self._say, _("{name} is thinking. Ctrl+c stops it.", name=name))):
                after = match.bot_work()()
        except DiceboxError as error:
            match.bot_failure = error.message
        except KeyboardInterrupt:
            match.bot_failure = Message("{name}'s bot was stopped", name=name)
        else:
            match.publish(after)

    def _ways_on(self) -> str:
        levels = ", ".join(bot_name(level) for level in BOT_NAMES)
        again = [_("An empty line asks it again.")] * self.match.bot_to_move
        return " ".join([*again, _("To hand the seat over, type one of: {levels}.", levels=levels)])

    def _see_to_bot(self, word: str) -> None:
        """Ask a person's own bot again, or give its seat to the built-in one of that name."""
        match, name = self.match, str(self.match.game.turn)
        if level := next((b for b in BOT_NAMES if word in (b, folded(bot_name(b)))), None):
            match.seat_bots(match.game.bots | {name: level}, {*own_bot_seats(match.game)} - {name})
        if not word:
            match.bot_failure = None
        self.prompt_again()

    # A person's move.

    def is_notation(self, line: str) -> bool:
        with suppress(IllegalMove):
            self.match.game.check(line)
            return True
        return False

    def play(self, line: str) -> Outcome:
        """With real dice, a throw without its faces gives the form that asks for them."""
        match = self.match
        if match.why_bot_waits:
            self._see_to_bot(folded(line))
            return None
        if could_be_numbers(line) and line not in match.game.moves and (form := due_form(match)):
            return cast(Outcome, form.send({form.fields[0].key: line})) if line else form
        words, typed, faces = (
            line.partition("=")
            if "=" in line.partition(":")[0] and line not in match.game.moves
            else (line, "", "")
        )
        faces, colon, note = faces.partition(":")  # as in: roll = 6 2 1: picks the lock
        words = f"{words.strip()}{colon}{note}"
        (since, forced), self._played_itself = self._played_itself, (None, None)
        if forced == words and since is not match.game.history:  # a script spells out every move
            return None
        if words.replace(":", " ").partition(" ")[0].lower() not in match.game.anytime_verbs:
            refuse(match.why_no_move)
        move = self._read(words)
        if match.real_dice and not typed and match.game.dice_due(move):
            return throw_form(match, move)
        match.play(move, typed_faces(faces, match.game.sides_due(move)) if typed else None)
        return None

    def _read(self, words: str) -> Move:
        """A move by its notation, its first letter or its name. An empty line makes no choice."""
        game, label = self.match.game, self.teller.words.label
        if not words and len(game.moves) > 1:
            raise IllegalMove("choose a move first")
        for move in game.moves:
            if folded(label(game, move)).partition(":")[0].strip() == folded(words):
                return move
        verb, space, rest = words.partition(" ")
        if not rest and len(named := [m for m in game.moves if m.verb == verb.lower()]) == 1:
            return named[0]  # such as `hit`, with one foe
        meant = {move.verb for move in game.moves if move.verb.startswith(verb.lower())}
        with suppress(IllegalMove):
            if len(verb) < 2 and len(meant) == 1:
                return game.check(f"{meant.pop()}{space}{rest}")
        return game.check(words)
