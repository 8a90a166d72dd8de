"""A person's own games in lines: it takes each line that they type, and says each outcome."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import date
from functools import partial

from attrs import evolve

from dicebox.analysis.bots import Bot
from dicebox.core.errors import DiceboxError, IllegalMove, Message
from dicebox.core.language import LANGUAGES, _, explained, sentence, set_language
from dicebox.lines.asking import Asker, Cancelled, Editing
from dicebox.lines.commands import match_commands
from dicebox.lines.match import MatchInLines, if_slow
from dicebox.lines.words import help_sentences, id_of, means
from dicebox.pages.forms import Form, FormField, Values
from dicebox.pages.report import Page
from dicebox.pages.sentences import page_sentences, without_signs
from dicebox.play.match import Match
from dicebox.play.outcomes import Action, Later, Outcome, settled
from dicebox.play.personal import name_form, personal_actions
from dicebox.play.race import can_be_raced, invitation
from dicebox.play.session_desk import SessionDesk
from dicebox.profile import Profile
from dicebox.profile.bests import Best
from dicebox.profile.settings import SETTINGS, Settings
from dicebox.saves.codes import holds_code
from dicebox.saves.files import as_session
from dicebox.saves.format import loads
from dicebox.saves.session import Session
from dicebox.spec.registry import KINDS, title_of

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
    play.run(_read_lines(), incoming, language, day, in_person=sys.stdin.isatty())
    return 0


def _read_lines() -> Iterator[str]:
    while line := sys.stdin.readline(MAX_LINE_LENGTH + 1):
        if len(line) > MAX_LINE_LENGTH:
            raise DiceboxError("a line is {most} characters at most", most=MAX_LINE_LENGTH)
        yield line


class _Quit(Exception):
    pass


class PlainPlay:
    """It takes the person's session when it is made, and lets go of it at the end of `run`."""

    first_settings = Settings()

    def __init__(
        self,
        profile: Profile,
        say: Callable[[str], object],
        player: str | None,
        bots: Mapping[str, Bot] = {},
    ) -> None:
        self._write, self._is_newcomer = say, not profile.is_used
        self._settings = profile.folder.get(SETTINGS, self.first_settings)
        if self._settings.language in LANGUAGES:
            set_language(self._settings.language)
        self.desk = SessionDesk(profile, self._settings.name or player or "", bots)
        self.desk.asks = False  # a pipe cannot answer, so every unfinished game is kept
        kind = self._settings.tab if self._settings.tab in KINDS else next(iter(KINDS))
        self.front = MatchInLines(self.desk.match(kind), self.say)
        self.desk.on_kept, self.desk.on_put = self._note_bests, self._follow
        self._asker: Asker | None = None
        self._sent: Asker | None = None  # its form is asked again if it is refused
        self._warned = self._is_in_person = False

    def run(
        self,
        typed: Iterable[str],
        incoming: Session | None = None,
        language: str | None = None,
        day: date | None = None,
        *,
        in_person: bool = False,
    ) -> None:
        """Play until `quit` or the end of the input. Raises if the last moves are not saved."""
        self._is_in_person = in_person
        if language:
            set_language(language)
        with closing(self.desk.profile.autosave), suppress(_Quit):
            self.say(_("Type a move, or help."))
            self.desk.catch_up()
            if day:
                self.take(self.desk.daily(day))
            elif incoming:
                self.take(self._receive(incoming))
            elif in_person and self._is_newcomer:
                self.take(name_form(self.desk, self._note_name))
            self.carry_on()
            for line in typed:
                self.obey(line)
        if error := self.desk.error:
            raise DiceboxError("not saved: {cause}", cause=error.message)

    def say(self, *lines: str) -> None:
        for line in filter(None, lines):
            self._write(line)

    # Commands.

    def offered(self) -> dict[str, Action]:
        """The commands just now, by id."""
        games = (Action(k, title_of(k), "person", partial(self.desk.match, k)) for k in KINDS)
        own = (
            *personal_actions(self.desk, self._note_name).values(),
            Action("help", _("Help"), "person", self._help),
            Action("quit", _("Quit"), "person", self._quit),
        )
        commands = match_commands(self.front, self.desk) | {action.id: action for action in own}
        return commands | {game.id: game for game in games if game.id not in commands}

    def _help(self) -> None:
        self.say(*help_sentences(self.offered().values()))

    def _quit(self) -> None:
        raise _Quit

    def obey(self, line: str) -> None:
        line, self._sent = line.strip(), None
        with self._attending():
            if self._asker is None:
                self._command_or_move(line)
            elif len(line) > 1 and means(line, "quit"):
                self._quit()
            else:
                self._ask(self._asker, line)
        self.carry_on()

    def _command_or_move(self, line: str) -> None:
        """A game's own notation comes first: `foe Ogre 3` and `end` are moves, and `foe` is not."""
        offered, game = self.offered(), self.front.match.game
        word, _space, rest = line.partition(" ")
        key = id_of(line, offered)
        if self.front.is_notation(line):
            self.take(self._play(line))
        elif key:
            self.take(self._action(key, offered).do())
        elif (
            len(word) > 1
            and word.lower() not in game.anytime_verbs
            and (key := id_of(word, offered))
            and key in offered
            and offered[key].opens
        ):
            self.take(offered[key].do(), rest.strip())
        elif holds_code(line):
            self.take(self._receive(as_session(loads(line))))
        else:
            self.take(self._play(line))

    def _action(self, key: str, offered: Mapping[str, Action]) -> Action:
        if key in offered:
            return offered[key]
        match = self.front.match
        why = {"hint": match.why_no_hint, "undo": match.why_no_undo}.get(key)
        raise IllegalMove(why or Message("that command has no use here: help lists the others"))

    def _play(self, line: str) -> Outcome:
        """A wrong move gets the reason and the legal ones."""
        try:
            return self.front.play(line)
        except DiceboxError as error:
            options = self.front.teller.options() if self.front.match.my_turn else ""
            self.say(explained(error.reason), options)
            return None

    # Outcomes.

    def take(self, outcome: Outcome, ahead: str = "") -> None:
        """Say an outcome. `ahead` holds answers that were typed before their questions."""
        outcome = settled(outcome)
        if isinstance(outcome, Later):
            outcome.send(self.take)
            return
        self._sent = None
        match outcome:
            case str():
                self.say(*outcome.splitlines())
            case Page():
                self.say(*map(without_signs, [sentence(outcome.title), *page_sentences(outcome)]))
            case Form():
                self._ask(Asker(outcome, self.say, ahead))
            case Match():
                self.front = MatchInLines(outcome, self.say)

    def _ask(self, asker: Asker, line: str | None = None) -> None:
        self._asker = None
        try:
            is_filled = asker.hear(line)
        except Editing as editing:
            self.take(asker.form.edit(editing.args[0], asker.values))
            return
        except Cancelled:
            if asker.form.back:
                self.take(asker.form.back())
            else:
                self.say(_("Cancelled."))
                self.front.prompt_again()
            return
        if is_filled:
            self._sent = asker
            if asker.form.preview:
                page = asker.form.peek(asker.values)()
                self.say(page.title, *page_sentences(page))
            self.take(asker.form.send(asker.values), asker.ahead)
        else:
            self._asker = asker

    @contextmanager
    def _attending(self) -> Iterator[None]:
        """Say a refusal, and a long wait too, but not to a script, whose output must repeat."""
        wait = _("Working out the odds, which can take a minute.") * self._is_in_person
        try:
            with if_slow(partial(self.say, wait)):
                yield
        except DiceboxError as error:
            self.refuse(error.reason)

    def refuse(self, why: Message) -> None:
        """A form that was answered question by question stays open, with its answers."""
        self.say(explained(why))
        if (asker := self._sent) and asker.is_spoken and asker.form.fields:
            self._sent = None
            asker.start_over()
            self._ask(asker)

    def carry_on(self) -> None:
        """Say what is new. The game waits while a question does."""
        self._report()
        if self._asker is None:
            with self._attending():
                self.front.carry_on()
            self._report()

    def _report(self) -> None:
        problems, error = self.desk.profile.folder.problems, self.desk.error
        if error and not self._warned:
            self.say(_("Not saved: {cause}", cause=explained(error)))
        self._warned = error is not None
        while problems:
            self.say(explained(problems.pop(0)))

    # The desk.

    def _note_bests(self, bests: Iterable[Best]) -> None:
        self.front.news += [best.in_words() for best in bests]

    def _follow(self, old: Match, new: Match) -> None:
        if old is self.front.match:
            self.front = MatchInLines(new, self.say)

    def _note_name(self, name: str) -> None:
        folder = self.desk.profile.folder
        folder.put(SETTINGS, evolve(folder.get(SETTINGS, self.first_settings), name=name))

    def _receive(self, incoming: Session) -> Outcome:
        """A friend's run is not shown unasked."""

        def chosen(given: Values) -> Outcome:
            return desk.race(run) if given["run"] == "race" else desk.start(run)

        desk, run = self.desk, next(iter(incoming.values()))
        if len(incoming) > 1 or not can_be_raced(run):
            return desk.bring_in(incoming) or desk.match(run.kind)
        if reply := desk.reply_to(run):
            return desk.start(reply)
        ways = {"race": _("race"), "look": _("look")}
        field = FormField("run", _("Type race, or look to see the run."), "one", None, choices=ways)
        return Form(_("Race"), _("Choose"), [field], chosen, invitation(run))
