"""The line mode: a person's own games on standard input and output, saved as the app does."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from datetime import date
from functools import partial
from typing import cast

from dicebox.analysis.bots import Bot
from dicebox.core.errors import DiceboxError
from dicebox.core.game import Game
from dicebox.core.language import LANGUAGES, _, sentence, set_language, translated
from dicebox.core.names import folded
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.tray import ended_an_event
from dicebox.lines.match import Commands, Lines
from dicebox.pages.sentences import page_sentences
from dicebox.play.match import Match, rematch
from dicebox.play.race import (
    DailyRace,
    Race,
    answered_by,
    can_be_raced,
    enter_race,
    invitation,
    resume_race,
)
from dicebox.play.race_result import PLAIN_SHAPES
from dicebox.profile import Profile
from dicebox.profile.save_store import displaced_by
from dicebox.profile.settings import SETTINGS
from dicebox.saves.codes import holds_code
from dicebox.saves.files import as_session
from dicebox.saves.format import loads
from dicebox.saves.session import Session, with_entries
from dicebox.spec.registry import KINDS, first_game, title_of
from dicebox.training.daily_game import today

MAX_LINE_LENGTH = 10_000


def play_in_lines(
    profile: Profile,
    incoming: Session | None,
    player: str | None,
    language: str | None = None,
    day: date | None = None,
    bots: Mapping[str, Bot] | None = None,
) -> int:
    if sys.stdin is None or sys.stdout is None:
        raise DiceboxError("standard input is closed, so there is nothing to read")
    if isinstance(sys.stdin, io.TextIOWrapper):  # a pipe is UTF-8, as it is on the way out
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace"
        )
    say = partial(print, flush=True)
    play = PlainPlay(profile, say, player, bots or {})
    play.run(_read_lines(), incoming, language, day)
    return 0


def _read_lines() -> Iterator[str]:
    while line := sys.stdin.readline(MAX_LINE_LENGTH + 1):
        if len(line) > MAX_LINE_LENGTH:
            raise DiceboxError("a line is {most} characters at most", most=MAX_LINE_LENGTH)
        yield line


class _Quit(Exception):
    pass


class PlainPlay:
    def __init__(
        self,
        profile: Profile,
        say: Callable[[str], object],
        player: str | None,
        bots: Mapping[str, Bot],
    ) -> None:
        self._profile, self._say, self._bots = profile, say, bots
        self._settings = profile.folder.get(SETTINGS)
        self._player = self._settings.name or player
        self._session = Session()
        self._warned = False

    def run(
        self,
        typed: Iterable[str],
        incoming: Session | None,
        language: str | None,
        day: date | None = None,
    ) -> None:
        """Play until `quit` or the end of the input. Raises if the last moves are not saved."""
        if language or self._settings.language in LANGUAGES:
            set_language(language or self._settings.language)
        with closing(self._profile.autosave) as autosave:
            self._session = autosave.open()
            self._profile.keeper.adopt(self._session.values())
            self._profile.keeper.catch_up()
            self._say(_("Type a move, or help."))
            self._typed = (line.rstrip("\r\n") for line in typed)
            with suppress(_Quit):
                self._daily(day) if day else self._open(incoming or Session())
                for line in self._typed:
                    self._obey(line)
            if error := autosave.error or self._profile.keeper.error:
                raise DiceboxError("not saved: {cause}", cause=error.message)

    @property
    def _name(self) -> str:
        return self._player or _("Player")

    def _obey(self, line: str) -> None:
        match, commands = self._lines.match, dict(self._commands())
        was_over = match.game.over
        if holds_code(line):
            commands[line.strip(),] = lambda: self._open(as_session(loads(line)))
        if isinstance(match, DailyRace):
            commands[_("share"), "share", "x"] = lambda: self._say_all(match.message(PLAIN_SHAPES))
        self._lines.obey(line, commands)
        if not was_over:
            self._tell_result(match)

    def _open(self, incoming: Session) -> None:
        if len(incoming) == 1 and can_be_raced(run := next(iter(incoming.values()))):
            incoming = Session([answered_by(self._profile, run, self._name) or self._offer(run)])
        self._bring_in(incoming)
        kinds = [*incoming, self._settings.tab, *KINDS]
        self._turn_to(next(kind for kind in kinds if kind in KINDS))

    def _offer(self, run: Game) -> Game:
        """The game that races a friend's run, or the run itself, as the person chooses."""
        self._say_all(invitation(run))
        while True:
            self._say(_("Type race, or look to see the run."))
            word = folded(next(self._typed, "quit")).strip()
            if word in (folded(_("race")), "race"):
                return enter_race(self._profile, run, self._name)
            if word in (folded(_("look")), "look"):
                return run
            if word in (folded(_("quit")), "quit", "q"):
                raise _Quit

    def _daily(self, day: date | None = None) -> None:
        def keep(before: Game, game: Game) -> None:
            self._lines.news += [
                b.in_words() for b in self._profile.keeper.note_change(before, game)
            ]

        race = DailyRace(self._profile.dailies(self._name), day or today(), keep)
        self._lines = Lines(race, self._say, self._profile)
        self._show(race, f"{_('Daily Decathlon')}, {race.day}")

    def _show(self, match: Match, title: str) -> None:
        def tell_rival(game: Game) -> None:
            if (lane := match.lane) and lane.legs and ended_an_event(cast(Decathlon, game)):
                self._lines.news += [lane.told(lane.legs[-1]), lane.standing()]

        match.watchers.append(tell_rival)
        self._say(f"{title}.")
        if match.lane and not match.game.over:
            self._say_all(match.lane.lines())
        self._lines.go_on()
        self._tell_result(match)

    def _tell_result(self, match: Match) -> None:
        if isinstance(match, Race) and match.game.over:
            self._say_all(page_sentences(match.result().page()))

    def _say_all(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._say(line)

    def _commands(self) -> Commands:
        return {
            (_("help"), "help", "?"): self._help,
            (_("new"), "new", "n"): self._play_again,
            (_("daily"), "daily"): self._daily,
            (_("quit"), "quit", "q", "exit"): self._quit,
            **{(kind, title_of(kind)): partial(self._turn_to, kind) for kind in KINDS},
        }

    def _bring_in(self, incoming: Session) -> None:
        """A pipe cannot answer a question, so an unfinished game is kept under a name."""
        for game in self._profile.keeper.close(displaced_by(self._session, incoming)):
            path = self._profile.saves.keep_unfinished(game)
            self._say(_("Your unfinished game is kept as {path}.", path=path))
        self._session = with_entries(self._session, incoming.values())

    def _turn_to(self, kind: str) -> None:
        game = self._session.get(kind) or first_game(kind, self._name)
        match = resume_race(self._profile, game)
        match.seat_own(self._bots)
        match.watchers.append(self._changed)
        self._session, self._lines = (
            self._session.with_game(game),
            Lines(match, self._say, self._profile),
        )
        self._changed(game)
        self._show(match, title_of(kind))

    def _changed(self, game: Game) -> None:
        before, self._session = self._session[game.kind], self._session.with_game(game)
        bests = self._profile.keeper.note_change(before, game)
        self._profile.autosave.save(self._session)
        self._lines.news += [best.in_words() for best in bests]
        problems, error = self._profile.folder.problems, self._profile.autosave.error
        if error and not self._warned:
            self._say(_("Not saved: {cause}", cause=sentence(translated(error))))
        self._warned = error is not None
        while problems:
            self._say(sentence(translated(problems.pop(0))))

    def _play_again(self) -> None:
        game = rematch(self._lines.match.game)
        self._bring_in(Session([game]))
        self._turn_to(game.kind)

    def _help(self) -> None:
        self._say(
            _(
                "Type one of the moves as it is listed, or its first letter. An empty line plays "
                "the only move. For real dice, add = and the faces, as in roll = 6 5 2 1."
            )
        )
        words = [names[0] for names in {**self._lines.commands(), **self._commands()}]
        self._say(_("Commands: {commands}. Every move is saved.", commands=", ".join(words)))

    def _quit(self) -> None:
        raise _Quit
