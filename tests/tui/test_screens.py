"""Sizes, fonts and users' text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import dicebox
from dicebox.decathlon.rules.events import EVENTS
from dicebox.decathlon.text import event_rule
from dicebox.language import speaking
from dicebox_tui.glyphs import Glyphs, drawable
from dicebox_tui.ui.canvas import Canvas
from tests.tui.driving import playing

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
        else "─│┌┐└┘═║╔╗╚╝█▒←↑→↓■•" + bytes(range(160, 256)).decode("latin-1")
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
            assert (player.rows[1][0], player.rows[1][79]) == ("╭", "╮")
            await player.press("tab")


async def test_the_win_bar_shows_its_boundary_in_ascii():
    async with playing(glyphs=Glyphs.ASCII) as player:
        await player.pilot.pause(0.1)
        await player.settle()
        assert "###===" in player.rows[-2]
