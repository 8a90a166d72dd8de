"""What one open page knows, whichever screen it shows."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from time import monotonic
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from dicebox.core.errors import DiceboxError, Message
from dicebox.core.language import _, explained, translated
from dicebox.core.names import clean_name
from dicebox.pages.markup import Html, tag
from dicebox.play.desk import HOUSE_RULES, LEAGUE
from dicebox.profile import Profile
from dicebox.profile.bests import Best
from dicebox.profile.house_rules import RuleShelf
from dicebox.profile.settings import SETTINGS
from dicebox.tables import protocol as says
from dicebox.tables.belongings import name_in
from dicebox.tables.client import TableClient
from dicebox.tables.notes import BROWSER_NOTES, BrowserNotes
from dicebox.training.daily_game import today
from dicebox.web.gate import Gate

T = TypeVar("T")

NOTICE_SECONDS = 10
_AT_WORK: set[asyncio.Task[None]] = set()  # one that was stopped has yet to tidy up


@frozen
class Notice:
    text: str
    tone: str  # "passing" and "refused" fade by themselves; "host" waits for a tap
    number: int
    since: float = field(factory=monotonic)

    @property
    def is_stale(self) -> bool:
        return self.tone != "host" and monotonic() - self.since > NOTICE_SECONDS

    def html(self) -> Html:
        return tag(f"p.notice.{self.tone}", self.text, id=f"notice-{self.number}")


class Browser:
    def __init__(self, gate: Gate) -> None:
        self.gate, self.notes = gate, BrowserNotes()
        self._entered: list[str] = []  # the tables that a request has let it in at
        self.tables = TableClient(self._post, self._refused, gate.limits)
        self.tables.may_create, self.tables.go_to = gate.may_create, self._entered.append
        self.tables.known_as = lambda: self.notes.name or _("Guest")
        self.leagues: dict[str, int] = {}  # as last read
        self.shelf: RuleShelf | None = None
        self.tables.ready_made = lambda kind: {
            LEAGUE: {name: name for name in self.leagues},
            HOUSE_RULES: {} if self.shelf is None else self.shelf,
        }
        self.cheers: list[Best] = []  # to be told after the tap that set them
        self.changed = asyncio.Event()
        self.notice: Notice | None = None
        self.destination: tuple[str, bool] | None = None  # a path, and whether Back returns here
        self.address: dict[str, object] = {}  # for the next screen to give the browser
        self.download: str | None = None  # a path, for the next screen too
        self._outbox: deque[says.Request] = deque()
        self._refusal: Message | None = None
        self._profile: Profile | None = None
        self._notices = 0
        self._asking = asyncio.Lock()
        self._thinking: dict[str, asyncio.Task[None]] = {}

    def go(self, path: str, *, push: bool = True) -> None:
        self.destination = path, push

    def readdress(self, path: str, *, push: bool = False) -> None:
        self.address = {"path": path, "push": push or self.address.get("push", False)}

    def tell(self, text: str, tone: str = "passing") -> None:
        self._notices += 1
        self.notice = Notice(text, tone, self._notices)
        self.changed.set()

    @property
    def is_content(self) -> bool:
        """Whether no refusal is on show."""
        return self.notice is None or self.notice.tone != "refused" or self.notice.is_stale

    def refuse(self, error: DiceboxError) -> None:
        self.tell(explained(error.reason), "refused")

    # The referee.

    def _post(self, request: says.Request) -> None:
        self._outbox.append(request)

    def _refused(self, why: Message) -> None:
        self._refusal = why

    async def flush(self) -> None:
        """Send what a match has asked of the referee, and raise its refusal."""
        async with self._asking:
            while self._outbox:
                await self.gate.ask(self._outbox.popleft())
            why, self._refusal = self._refusal, None
        if why:
            raise DiceboxError(why)

    def entered(self) -> str:
        """The code of the table that it has just been let in at, once."""
        return self._entered.pop() if self._entered else ""

    async def ask(self, request: says.Request) -> Any:
        """The referee's answer, such as the code of the table that the request is about."""
        answers: list[object] = []
        self.tables.ask(request, answers.append)
        await self.flush()
        return answers[0]

    # What is kept. The disk is only for threads.

    @property
    def profile(self) -> Profile:
        self._profile = self._profile or self.gate.profile()
        return self._profile

    async def from_profile(self, read: Callable[[], T], blank: T) -> T:
        """Looking makes no folder for a browser that has none."""
        return await asyncio.to_thread(read) if self.gate.has_profile() else blank

    def report(self, *more: Message) -> None:
        """Tell of a personal best, and of files that were set aside, which stays until a tap."""
        if self.cheers:
            self.tell(f"★ {self.cheers[-1].in_words()}")
            self.cheers.clear()
        problems = self._profile.folder.problems if self._profile else []
        if said := [translated(problem) for problem in (*problems, *more)]:
            problems.clear()
            self.tell(_("About your files: {problem}", problem=" ".join(said)), "host")

    async def read_leagues(self) -> None:
        self.leagues = await self.from_profile(lambda: self.profile.leagues(), {})

    async def read_own_choices(self) -> None:
        """What the forms of a table offer of the person's own."""
        await self.read_leagues()
        self.shelf = await self.from_profile(lambda: self.profile.house_rules(), self.shelf)

    async def report_daily(self) -> None:
        def read() -> int | None:
            return self.profile.dailies(self.reread().name).ranked_total(day)

        day = today()
        if (total := await self.from_profile(read, None)) is not None:
            await self.ask(says.ReportDaily(day, self.notes.name, total))

    def reread(self) -> BrowserNotes:
        notes = self.profile.folder.get(BROWSER_NOTES)
        self.notes = evolve(notes, name=name_in(self.profile.folder) or notes.name)
        return self.notes

    def write(self, change: Callable[[BrowserNotes], BrowserNotes]) -> None:
        """From the notes on disk, which another tab may have changed."""
        folder = self.profile.folder
        with folder.lock("browser.lock", 5):
            notes = change(self.reread())
            folder.put(BROWSER_NOTES, notes)
        self.notes = notes

    async def note(self, **changes: Any) -> None:
        await asyncio.to_thread(self.write, lambda notes: evolve(notes, **changes))

    async def take_name(self, typed: str) -> None:
        if not typed.strip():
            raise DiceboxError("give your name first")
        old, name = self.notes.name, clean_name(typed)
        if old and old != name:  # or a new name would be a second try at the daily game
            await asyncio.to_thread(lambda: self.profile.rename(old, name))
        await self.note(name=name)
        await asyncio.to_thread(self._name_terminals, name)
        await self.ask(says.Introduce(name, old))

    def _name_terminals(self, name: str) -> None:
        folder = self.profile.folder
        if (settings := folder.get(SETTINGS)).name:
            folder.put(SETTINGS, evolve(settings, name=name))

    # Slow work.

    def is_thinking(self, about: str) -> bool:
        return about in self._thinking and not self._thinking[about].done()

    def think(self, about: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Go on taking taps meanwhile. There is one task about each thing, and the latest."""
        self.stop_thinking(about)
        task = self._thinking[about] = asyncio.create_task(self._finish(work))
        _AT_WORK.add(task)
        task.add_done_callback(_AT_WORK.discard)

    async def _finish(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await work()
        except DiceboxError as error:
            self.refuse(error)
        finally:
            self.report()
            self.changed.set()

    def stop_thinking(self, about: str | None = None) -> None:
        for topic in [topic for topic in self._thinking if about in (None, topic)]:
            self._thinking.pop(topic).cancel()
