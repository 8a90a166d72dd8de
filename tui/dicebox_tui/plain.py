"""The line mode: a person's own games on standard input and output, saved as the app does."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial

from dicebox import DiceboxError, Game, Session
from dicebox.core.language import LANGUAGES, _, sentence, set_language, translated
from dicebox.play.lines import Commands, Lines
from dicebox.play.match import Match, rematch
from dicebox.profile import Profile
from dicebox.profile.save_store import displaced_by
from dicebox.profile.settings import SETTINGS
from dicebox.spec.registry import KINDS, first_game, title_of

MAX_LINE_LENGTH = 10_000


def play_in_lines(
    profile: Profile, incoming: Session | None, player: str | None, language: str | None = None
) -> int:
    if sys.stdin is None or sys.stdout is None:
        raise DiceboxError("standard input is closed, so there is nothing to read")
    if isinstance(sys.stdin, io.TextIOWrapper):  # a pipe is UTF-8, as it is on the way out
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace"
        )
    PlainPlay(profile, partial(print, flush=True), player).run(_read_lines(), incoming, language)
    return 0


def _read_lines() -> Iterator[str]:
    while line := sys.stdin.readline(MAX_LINE_LENGTH + 1):
        if len(line) > MAX_LINE_LENGTH:
            raise DiceboxError("a line is {most} characters at most", most=MAX_LINE_LENGTH)
        yield line


class _Quit(Exception):
    pass


class PlainPlay:
    def __init__(self, profile: Profile, say: Callable[[str], object], player: str | None) -> None:
        self._profile, self._say = profile, say
        self._settings = profile.folder.get(SETTINGS)
        self._player = self._settings.name or player
        self._session = Session()
        self._warned = False

    def run(self, typed: Iterable[str], incoming: Session | None, language: str | None) -> None:
        """Play until `quit` or the end of the input. Raises if the last moves are not saved."""
        if language or self._settings.language in LANGUAGES:
            set_language(language or self._settings.language)
        with closing(self._profile.autosave) as autosave:
            self._session = autosave.open()
            self._say(_("Type a move, or help."))
            self._bring_in(incoming or Session())
            kinds = [*(incoming or ()), self._settings.tab, *KINDS]
            self._turn_to(next(kind for kind in kinds if kind in KINDS))
            with suppress(_Quit):
                for line in typed:
                    self._lines.obey(line.rstrip("\r\n"), self._commands())
            if error := autosave.error or self._profile.keeper.error:
                raise DiceboxError("not saved: {cause}", cause=error.message)

    def _commands(self) -> Commands:
        return {
            (_("help"), "help", "?"): self._help,
            (_("new"), "new", "n"): self._play_again,
            (_("quit"), "quit", "q", "exit"): self._quit,
            **{(kind, title_of(kind)): partial(self._turn_to, kind) for kind in KINDS},
        }

    def _bring_in(self, incoming: Session) -> None:
        """A pipe cannot answer a question, so an unfinished game is kept under a name."""
        for game in displaced_by(self._session, incoming):
            path = self._profile.saves.keep_replaced(game)
            self._say(_("Your unfinished game is kept as {path}.", path=path))
        self._session = Session({**self._session, **incoming})

    def _turn_to(self, kind: str) -> None:
        game = self._session.get(kind) or first_game(kind, self._player or _("Player"))
        match = Match(game)
        match.watchers.append(self._changed)
        self._session, self._lines = self._session.with_game(game), Lines(match, self._say)
        self._changed(game)
        self._say(f"{title_of(kind)}.")
        self._lines.go_on()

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
