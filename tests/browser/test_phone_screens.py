"""Every screen of the page, held to a phone's measures and to axe-core.

Each is also saved as a picture, in the test's temporary folder.
"""

from itertools import count

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import dicebox
from tests.browser.handsets import SCOREBOARD, SMALL, USUAL, play_out

LONG_NAME = "Marie-Wilhelmine <b>"
SERIOUS = ("serious", "critical")
MISFITS = """() => {
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const box = (each) => each.getBoundingClientRect();
    const found = [], say = (what, each) => found.push(`${what}: ${each.outerHTML.slice(0, 150)}`);
    const { clientWidth: width, scrollWidth } = document.documentElement;
    if (scrollWidth > width) say("scrolls sideways", document.body);
    for (const each of shown("a, button, input, select, summary")) {
        if (Math.min(box(each).width, box(each).height) < 43.9) say("too small", each);
        const spills = each.scrollWidth > each.clientWidth + 1;
        if (each.matches(".dx-button") && spills) say("spills", each);
    }
    for (const each of shown(".dx-standings .dx-scroll"))
        if (each.scrollWidth > each.clientWidth) say("is cut", each);
    if (document.querySelector(".dx-over") || scrollY) return found;
    const needed = ".dx-tray .dx-die, .dx-dock button, .dx-totals b, .dx-figure b, .dx-rings";
    for (const each of shown(needed)) {
        const { left, right, top, bottom } = box(each);
        const over = document.elementFromPoint((left + right) / 2, bottom - 2);
        const covered = !over || over.closest(".dx-dock") !== each.closest(".dx-dock");
        if (covered || top < 0 || left < 0 || right > width) say("out of sight", each);
    }
    return found;
}"""


class Inspector:
    def __init__(self, folder):
        self._folder, self._numbers, self.faults = folder, count(1), []

    def measure(self, phone, screen):
        self.faults += [f"{screen}: {misfit}" for misfit in phone.page.evaluate(MISFITS)]

    def __call__(self, phone, screen):
        phone.page.screenshot(path=self._folder / f"{next(self._numbers):02}-{screen}.png")
        self.measure(phone, screen)
        for broken in Axe().run(phone.page).response["violations"]:
            if broken["impact"] in SERIOUS:
                self.faults += [f"{screen}: {broken['id']}: {n['html']}" for n in broken["nodes"]]


@pytest.fixture
def inspect(tmp_path):
    return Inspector(tmp_path)


@pytest.fixture(params=[(SMALL, "fr", "light"), (USUAL, "en", "dark")], ids=["320", "390"])
def phone(request, house):
    return house.phone(*request.param)


def visit(phone, inspect, *panels):
    for panel in panels:
        phone.go(f"/{panel}")
        phone.sees(".dx-card" if panel in ("review", "log") else ".dx-roof")
        inspect(phone, panel)
        phone.tap(".dx-back")


def test_a_table_from_its_form_to_its_rematch(house, phone, inspect):
    inspect(phone.open(), "welcome")
    phone.do("name")
    inspect(phone, "refusal")
    inspect(phone.named(LONG_NAME), "home")
    phone.go("/new/decathlon")
    phone.tap(".dx-fold summary")
    inspect(phone, "form")
    events = ["long-jump", "400m", "pole-vault"]
    link = phone.creates("decathlon", 3, events, bot2="casual", hints=True, undo=True, limit="#300")
    inspect(phone, "waiting")
    friend = house.phone(SMALL, "en", "dark").open(link)
    inspect(friend, "invitation")
    friend.sits(link, "Bo").go("/chat")
    friend.fill(text="<i>Bonne chance</i> " + "!" * 60)
    friend.do("say")
    friend.tap(".dx-back")
    visit(phone, inspect, "rules", "chat", "table")

    seen = {(1, False)}  # a lone move may play itself before it is looked at
    while not phone.is_over:
        if friend.move() or not phone.moves.count():
            continue
        inspect.measure(phone, "move")
        if (look := (phone.moves.count(), phone.shows("[data-do=pick]"))) not in seen:
            seen.add(look)
            phone.do("hint")
            phone.sees(".dx-hint")
            inspect(phone, "move")
        phone.move()
    inspect(phone, "end")
    visit(phone, inspect, "review", "replay", "share", "log")
    friend.do("rematch")
    inspect(phone.open(), "tables")
    inspect(phone.open("/t/NONE"), "lost")
    assert inspect.faults == []


@pytest.mark.parametrize(("kind", "seat"), [("galilee", {}), ("sixes", {"bot0": "me"})])
def test_the_other_games_to_their_ends(phone, inspect, kind, seat):
    phone.named(LONG_NAME).go(f"/new/{kind}")
    inspect(phone, "form")
    phone.creates(kind, bot1="casual", hints=True, **seat)
    for turn in count():
        phone.sees(".dx-mine, .dx-over")
        if phone.is_over:
            break
        (inspect if turn in (0, 3) else inspect.measure)(phone, "move")
        phone.move()
    inspect(phone, "end")
    visit(phone, inspect, "rules", "review")
    assert inspect.faults == []


def test_a_game_master_and_a_hero_with_real_dice_of_every_sort(house, phone, inspect):
    master = house.phone(SMALL, "fr", "dark").named("Mo")
    phone.sits(master.creates("sixes", 1, pools0="4d6+1d6*+2d8+1d10", typed_dice=True), "Kai")
    inspect(phone, "pool")
    phone.do("way", "faces")
    phone.page.evaluate("scrollTo(0, 0)")
    phone.move()
    for face in (6, 6, 2, 5, 6, 8, 1):
        phone.do("key", face)
    inspect(phone, "faces")
    phone.do("key", 10)
    phone.move()
    inspect(phone, "effects")
    master.reads("6 6 2 5")
    master.page.locator("[name='foe.foe']").scroll_into_view_if_needed()
    inspect(master, "directing")
    assert inspect.faults == []


def test_real_dice_the_daily_game_and_a_race(phone, inspect):
    phone.named("Ada").go("/score")
    inspect(phone, "pads")
    phone.creates("decathlon", 12, ["shot-put"], path="pad", order="seats")
    phone.do("key", 3)
    inspect(phone, "faces")
    phone.do("way", "marks")
    phone.do("key", 2)
    inspect(phone, "marks")
    phone.do("way", "faces"), phone.do("key", 3), phone.move()
    phone.go("/correct"), phone.sees(".dx-menu"), inspect(phone, "throws")
    phone.do("send"), inspect(phone, "correction")

    phone.open("/daily").move()
    inspect(phone, "daily")
    visit(phone, inspect, "ranking")

    run = dicebox.new("decathlon", [LONG_NAME], duplicate=True, events=["hurdles", "discus"])
    inspect(phone.open(f"/g#{dicebox.share(dicebox.autoplay(run, 'casual'))}"), "challenge")
    phone.do("race")
    play_out(phone)
    phone.sees(".dx-outcome")
    inspect(phone, "race")
    inspect(phone.open("/past"), "past")
    assert inspect.faults == []


@pytest.mark.parametrize(
    ("kind", "seats", "language", "theme"),
    [
        ("decathlon", 4, "fr", "light"),
        ("decathlon", 12, "en", "dark"),
        ("galilee", 2, "fr", "dark"),
        ("sixes", 3, "en", "light"),
    ],
)
def test_a_scoreboard_fills_a_large_screen(house, inspect, kind, seats, language, theme):
    ada = house.phone().named("Ada")
    board = house.phone(SCOREBOARD, language, theme).watches(ada.creates(kind, seats))
    inspect(board, "waiting")
    ada.go("/fill"), ada.do("send")
    for _ in range(12):
        ada.sees(".dx-mine, .dx-over")  # a game master only looks on
        ada.move()
    inspect(board, "scoreboard")
    assert board.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    totals = board.page.locator(".dx-totals b:visible, .dx-figure b")
    assert [total.bounding_box()["height"] > 60 for total in totals.all()] == [True] * seats
    assert inspect.faults == []


def test_a_league_with_a_change_of_phone_and_a_television(house, phone, inspect, tmp_path):
    phone.named(LONG_NAME)
    link = phone.creates("decathlon", 2, ["hurdles", "400m"], league="Sundays", order="seats")
    chat_app = house.phone().sits(link, "Bo")
    board = house.phone(SCOREBOARD).open(link.rpartition("-")[0])
    inspect(board, "door")
    board.do("watch")
    phone.sees(".dx-knock")
    inspect(phone, "knock")
    phone.do("reply")
    board.sees(".dx-watching")
    phone.move()
    chat_app.page.goto("about:blank")
    chat_app.problems.clear()
    own = house.phone(SMALL).open(link)
    own.sees("[data-do=ask]")
    inspect(own, "asking")
    own.do("ask"), phone.do("reply")
    play_out(phone, own)
    board.sees(".dx-standings")
    inspect(board, "television"), inspect(phone, "league")
    own.do("rematch")
    phone.sees(".dx-coming")
    inspect(phone, "offer")
    phone.go("/change"), phone.do("send", "galilee"), phone.do("send")
    own.reads("offers a game of Galilée"), own.do("rematch")
    board.sees(".dx-rings")
    play_out(phone, own)
    board.reads("2 games"), inspect(board, "television")

    phone.open("/name").do("link")
    inspect(phone, "person")
    tablet = house.phone().open(phone.page.locator(".dx-code").text_content())
    inspect(tablet, "becoming")
    tablet.page.locator("[data-do=send]").tap()
    tablet.sees(".dx-me"), tablet.reads("Sundays · Galilée")
    phone.sees(".dx-confirm")
    inspect(phone, "devices")
    with phone.page.expect_download() as download:
        phone.page.locator("a[download]").tap()
    other = house.phone().named("Cy").open("/name")
    other.page.locator("[type=file]").set_input_files(download.value.path())
    other.reads("New: 2 finished games")
    other.open("/past").tap("[data-action=leagues]")
    inspect(other, "standings")
    assert inspect.faults == []


CRAMPED = """() => [...document.querySelectorAll(".dx-sheet :is(td, thead th), .dx-keys > *")]
    .filter((cell) => cell.checkVisibility())
    .filter((cell) => {
        const own = cell.getBoundingClientRect(), text = document.createRange();
        text.selectNodeContents(cell);
        const { left, right, width } = text.getBoundingClientRect();
        return own.right > innerWidth || (width && (left < own.left - 1 || right > own.right + 1));
    }).map((cell) => cell.outerHTML.slice(0, 150))"""


@pytest.mark.parametrize("seats", [3, 6])
def test_no_cell_of_a_sheet_runs_into_its_neighbour(house, inspect, seats):
    ada, bots = house.phone(SMALL).named("Ada"), {f"bot{at}": "casual" for at in range(1, seats)}
    link = ada.creates("decathlon", seats, ["discus", "high-jump"], scoring="medals", **bots)
    television = house.phone(SCOREBOARD).watches(link)
    play_out(ada)
    for screen, name in ((ada, "phone"), (television, "television")):
        screen.sees(".dx-over")
        screen.page.locator(".dx-sheet").scroll_into_view_if_needed()
        inspect(screen, name)
        assert screen.page.evaluate(CRAMPED) == []


def test_the_keypad_fits_at_150_percent_and_text_follows_the_default_font(house, inspect):
    ada = house.phone((213, 379)).named("Ada")
    ada.creates("decathlon", 1, path="pad")
    inspect(ada, "zoomed")
    assert ada.page.locator(".dx-key").count() == 6 and ada.page.evaluate(CRAMPED) == []
    ada.page.set_viewport_size({"width": 390, "height": 750})
    ada.page.context.new_cdp_session(ada.page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": 24}}
    )
    for selector, size in {".dx-state": 22.5, ".dx-rule": 19.5, ".dx-chip": 18}.items():
        expect(ada.page.locator(selector).first).to_have_css("font-size", f"{size:g}px")
    inspect(ada, "large")
