"""A real server on 127.0.0.1, and Chromium dressed as phones that reach it by plain HTTP."""

import socket
from contextlib import ExitStack

from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

from scripts.headless_lab import PLAIN_HOST
from tests.server.hosting import HOST, Hosted

expect.set_options(timeout=30_000)

SMALL, USUAL, SCOREBOARD = (320, 568), (390, 750), (1920, 1080)
MOST_MISSES = 10
QUICK = ("--move-gap-ms", "0", "--bot-pause-ms", "0", "--taps-per-second", "1000")
# A test taps faster than a person, so each tap is dated a second after the last: none is doubled.
UNHURRIED = """{
    let now = 0;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => (now += 1000) });
}"""


def free_ports(count):
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [str(listener.getsockname()[1]) for listener in listeners]


class House:
    """The server, which keeps its ports when it starts again, and the phones in its reach."""

    def __init__(self, browser, data, *options):
        ssh, web = free_ports(2)
        self.browser, self.data, self.phones = browser, data, []
        self.url = f"http://{PLAIN_HOST}:{web}"
        self._options = ["--port", ssh, "--web", web, "--public-url", self.url, *options]
        self.start()

    def start(self):
        self.server = Hosted(self.data, *self._options)

    def stop(self):
        self.server.__exit__()

    def phone(self, size=USUAL, language="en", theme="light", **more):
        self.phones.append(Handset(self, size, language, theme, **more))
        return self.phones[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for phone in self.phones:
            phone.page.context.close()
        self.stop()
        logs = self.server.errors.read_text() + (self.data / "server.log").read_text()
        assert "Traceback" not in logs, logs
        assert [problem for phone in self.phones for problem in phone.problems] == []


class Handset:
    """It notes as `problems` a script's errors, broken policies, and requests to other sites."""

    def __init__(self, house, size, language, theme, hasty=False, **more):
        self.home, self.problems, self._misses = house.url, [], 0
        self.page = page = house.browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=language,
            color_scheme=theme,
            has_touch=True,
            is_mobile=size != SCOREBOARD,
            **{"reduced_motion": "reduce", **more},
        ).new_page()
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("console", lambda said: "Policy" in said.text and self._heed(said.text))
        page.on("request", lambda sent: self.home in sent.url or self.problems.append(sent.url))
        self.picture = page.locator(".dx-picture")
        self.moves = page.locator(".dx-mine .dx-dock :is([data-do=play], [data-do=typed]):enabled")
        if not hasty:
            page.add_init_script(UNHURRIED)

    def _heed(self, text):
        if "Content Security" in text:
            self.problems.append(text)

    def open(self, path="/"):
        self.page.goto(self.home + path.removeprefix(self.home))
        self.sees(".dx-page")
        return self

    def sees(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()

    def shows(self, selector):
        return self.page.locator(selector).count() > 0

    def reads(self, text):
        expect(self.picture).to_contain_text(text)

    def tap(self, target, **how):
        """A selector or a locator. It returns when the server has answered."""
        target = self.page.locator(target) if isinstance(target, str) else target
        target.first.tap(**how)
        expect(self.picture).to_have_attribute("aria-busy", "false")

    def do(self, action, value=None):
        self.tap(f"[data-do={action}]" + ("" if value is None else f"[data-value='{value}']"))

    def go(self, ending):
        self.tap(f"a[href$='{ending}']")

    def fill(self, **fields):
        for key, value in fields.items():
            field = self.page.locator(f"[name='{key}']")
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.nodeName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)

    def named(self, name):
        self.open().fill(name=name)
        self.do("name")
        return self

    def creates(self, kind, seats=2, events=None, path="new", **fields):
        """From the first screen. The table's link is returned."""
        self.open(f"/{path}/{kind}")
        for _ in range(abs(seats - 2)):
            self.do("more" if seats > 2 else "fewer", "players")
        self.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        if events:
            self.page.evaluate(
                """events => document.querySelectorAll("[name^=events-][type=checkbox]").forEach(
                    box => box.checked = events.includes(box.name.slice("events-".length)))""",
                events,
            )
        aids = ("hints", "undo", "typed_dice")
        self.fill(**{f"allow-{key}" if key in aids else key: v for key, v in fields.items()})
        self.do("send")
        self.sees(".dx-game, .dx-waiting")
        return self.page.url

    def sits(self, link, name):
        self.open(link).fill(name=name)
        self.do("sit")
        self.sees(".dx-game, .dx-waiting")
        return self

    def watches(self, link):
        self.open(link).do("watch")
        self.sees(".dx-game, .dx-waiting")
        return self

    def move(self):
        """The first move on offer, if it is this phone's turn."""
        if not self.moves.count():
            return False
        if self.shows("[data-do=pick]") and not self.shows("[data-do=pick][aria-pressed=true]"):
            self.do("pick")
        try:
            self.tap(self.moves, timeout=3000)
            self._misses = 0
        except TimedOut:  # a forced move plays itself, and may have taken its button away
            if (misses := self._misses) == MOST_MISSES:
                raise
            self._misses = misses + 1
        return True

    @property
    def is_over(self):
        return self.shows(".dx-over")

    @property
    def totals(self):
        return [int(total) for total in self.page.locator(".dx-totals b").all_text_contents()]


def play_out(*phones):
    while not all(phone.is_over for phone in phones):
        if not any(phone.move() for phone in phones):
            phones[0].page.wait_for_timeout(20)
