"""Sizes, fonts and users' text."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import dicebox
from dicebox.core.language import speaking
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.text import event_rule
from dicebox.pages.glyphs import Glyphs, drawable
from dicebox.profile.settings import Settings
from dicebox_tui.internals import screen_rows
from dicebox_tui.screens.top_bar import paint_top_bar
from dicebox_tui.ui.canvas import Canvas, shorten_names
from dicebox_tui.ui.keys import Command
from tests.tui.driving import decathlon, playing

ODD_NAMES = ["[/]", "[bold]x", "李明" * 16, "👩\u200d🚀", "W" * 32, "\\"]


def midway(game):
    final = dicebox.autoplay(game, "casual")
    return final.rewind(len(final.history) * 2 // 3)


def crowded():
    return [
        midway(
            dicebox.new("decathlon", [*ODD_NAMES, *map(str, range(58))], events=["discus"], seed=1)
        ),
        midway(dicebox.new("galilee", ODD_NAMES[1:3], seed=1)),
        dicebox.new("sixes", ODD_NAMES, seed=1, foes=dict.fromkeys(ODD_NAMES, 9)).play("roll 100"),
    ]


async def test_any_names_at_any_size():
    async with playing(*crowded()) as player:
        for size in ((200, 60), (60, 20), (10, 4), (80, 24)):
            await player.pilot.resize_terminal(*size)
            for _ in range(4):
                await player.press("tab")
                assert {cell_len(row) for row in player.rows} == {size[0]}
        assert player.game.turn[:4] in player.text


async def test_a_big_window_adds_the_log_and_past_attempts():
    async with playing(midway(dicebox.new("decathlon", ["Ada", "Bo"], seed=1))) as player:
        assert "Log" not in player.text
        await player.pilot.resize_terminal(140, 44)
        await player.settle()
        assert "Log" in player.text and " x " in player.text
        await player.pilot.resize_terminal(40, 12)
        await player.settle()
        assert "needs a window" in player.words


@pytest.mark.parametrize("glyphs", [Glyphs.ASCII, Glyphs.CONSOLE])
async def test_poor_terminals_get_only_what_they_can_draw(glyphs):
    kinds = {"decathlon": {}, "galilee": {}, "sixes": {"foes": {"Rat": 5}}}
    games = [
        midway(dicebox.new(kind, ["Zoé", "Bo"], seed=1, **more)) for kind, more in kinds.items()
    ]
    seen = ""
    async with playing(*games, glyphs=glyphs, language="fr") as player:
        for keys in ("h", "n", "escape v", "escape tab", "tab", "tab"):
            await player.press(*keys.split())
            await player.pilot.pause()
            seen += player.text
    allowed = (
        ""
        if glyphs is Glyphs.ASCII
        else "─│┌┐└┘├┤┬┴┼═║╔╗╚╝█▒←↑→↓■•" + bytes(range(160, 256)).decode("latin-1")
    )
    assert {glyph for glyph in seen if not glyph.isascii()} <= set(allowed)
    assert "??" not in seen


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_events_rule_fits_on_its_line(language):
    with speaking(language):
        assert max(len(event_rule(event)) for event in EVENTS) <= 76


@given(st.lists(st.tuples(st.integers(-3, 12), st.text("a李é…", max_size=6)), max_size=6))
def test_a_canvas_row_keeps_its_width_under_wide_characters(writes):
    canvas = Canvas(10, 1)
    for x, text in writes:
        canvas.put(x, 0, text)
    row = "".join(canvas.cells[0])
    assert cell_len(row) == len(drawable(row, Glyphs.ASCII)) == 10


async def test_every_tab_fills_the_window():
    async with playing() as player:
        for _tab in player.app.main.tabs:
            assert player.rows[1][79] == "╮" and player.rows[-3][79] == "╯"
            await player.press("tab")


async def test_chances_that_come_after_the_frame_are_painted_and_read_in_ascii(monkeypatch):
    release, work_out = threading.Event(), dicebox.chances
    monkeypatch.setattr(dicebox, "chances", lambda game: release.wait(30) and work_out(game))
    async with playing(glyphs=Glyphs.ASCII, defaults=Settings(win_bar=False)) as player:
        await player.pilot.press("b")
        await player.until(lambda: "Working out the odds" in player.rows[-2])
        release.set()
        await player.until(lambda: "###===" in player.rows[-2])


@pytest.mark.parametrize("width", [60, 80])
def test_six_tabs_and_a_badge_share_the_top_bar(width):
    titles = ["Décathlon", "Galilée", "Compte tes 6", "Entraînement", "Règles", "Tables"]
    canvas, badge = Canvas(width, 1), " KQ7M À vous ! "
    buttons = [Command("?", "Aide", print)]
    paint_top_bar(canvas, [(title, print) for title in titles], 2, [(badge, "text")], buttons)
    row = "".join(canvas.cells[0])
    assert row.endswith(badge) and " Compte tes 6 " in row
    assert all((title if width == 80 else title[:3]) in row for title in titles)


async def test_the_rules_of_an_event_end_on_its_strategy():
    async with playing(decathlon("shot-put"), size=(100, 70)) as player:
        await player.burst("i")
        await player.until(lambda: "18.63" in player.words)
        await player.burst("down")
        await player.until(lambda: "High jump: how to score" in player.words)
        assert "18.63" not in player.words


async def test_a_window_too_small_hides_the_game_and_takes_no_move():
    async with playing(decathlon("100m")) as player:
        await player.pilot.resize_terminal(50, 15)
        await player.press("enter", "tab", "n")
        assert player.words == "dicebox needs a window of 60×20 or more."
        await player.pilot.resize_terminal(80, 24)
        assert player.game == decathlon("100m")
        await player.press("enter")
        assert len(player.game.history) == 1


@pytest.mark.parametrize(("value", "grey"), [("", False), ("1", True)])
async def test_only_a_no_color_with_a_value_turns_colour_off(monkeypatch, value, grey):
    monkeypatch.setenv("NO_COLOR", value)
    async with playing() as player:
        inks = {part.style.color.triplet for part in screen_rows(player.app)[0]}
    assert all(red == green == blue for red, green, blue in inks) == grey


@given(
    st.lists(st.text("ab李 1", min_size=1, max_size=9), unique=True, max_size=9), st.integers(4, 9)
)
def test_shortened_names_fit_and_stay_distinct(names, width):
    short = shorten_names(names, width)
    assert len(set(short)) == len(names)
    assert all(
        cut == name or cell_len(cut) <= width < cell_len(name)
        for cut, name in zip(short, names, strict=True)
    )


@pytest.mark.parametrize(
    ("names", "width", "short"),
    [
        (["Jean-Pierre", "Jean-Paul", "Bo"], 8, ["Jean-Pi…", "Jean-Pa…", "Bo"]),
        (["Gobelin archer 9", "Gobelin archer 10"], 10, ["Gobelin…9", "Gobelin…10"]),
        (["Orc A of the hills", "Orc B of the hills"], 4, ["Or…1", "Or…2"]),
    ],
)
def test_a_shortened_name_keeps_what_tells_it_apart(names, width, short):
    assert shorten_names(names, width) == short
