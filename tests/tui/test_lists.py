"""The list screen that saves, history, the log and the help share."""

from functools import partial

from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen
from tests.tui.driving import playing


async def test_a_long_list_makes_only_the_lines_in_view_and_its_scrollbar_drags():
    made = set()

    def line(index):
        made.add(index)
        return [(f"[/] line {index}.", "text")]

    async with playing() as player:
        screen = ListScreen("Log", 100_000, line, start=100_000)
        player.app.open(screen)
        await player.burst()
        await player.until(lambda: "[/] line 99999." in player.text)
        assert len(made) < 50
        bar = screen.lines.vertical_scrollbar
        await player.pilot.mouse_down(bar, offset=(0, bar.size.height - 1))
        await player.pilot.hover(bar, offset=(0, bar.size.height // 2))
        await player.until(lambda: 40_000 < screen.lines.scroll_y < 70_000)
        await player.pilot.mouse_up(bar)
        await player.press("home")
        assert "line 0." in player.text


async def test_a_search_narrows_the_lines_that_commands_and_enter_act_on():
    names, chosen = ["Ada", "Bo", "Abe", "Axel"], []

    def delete(index):
        del names[index]
        screen.reload(len(names))

    async with playing() as player:
        screen = ListScreen(
            "People",
            len(names),
            lambda index: [(names[index], "text")],
            lambda index: chosen.append(names[index]),
            search=lambda query: [at for at, name in enumerate(names) if query in name],
            commands=lambda index: [Command("x", "Delete", partial(delete, index))],
        )
        player.app.open(screen)
        await player.burst(*"/xx")
        await player.until(lambda: "Nothing found." in player.text)
        await player.burst("ctrl+u", "A", "down", "enter", "x", "enter")
        assert (names, chosen) == (["Ada", "Bo", "Axel"], ["Axel"])
