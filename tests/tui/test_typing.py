"""Keys at any speed, and pastes."""

import random

import pytest

import dicebox
from dicebox_tui.ui.dialogs import FieldsDialog
from dicebox_tui.ui.fields import Counter, Row
from dicebox_tui.ui.keys import Command, find_command
from dicebox_tui.ui.text_field import TextField
from tests.tui.driving import decathlon, playing

EDITING = [*"Adx", "backspace", "delete", "left", "right", "home", "ctrl+w", "tab", "down", "up"]
PLAYING = [*"rkhufl.i/?e", "enter", "enter", "enter", "down", "escape", "escape"]


def state(player):
    screen = player.app.screen
    fields = [(field.value, field is screen.focused) for field in screen.query("Input")]
    return (
        type(screen),
        fields,
        player.app.main.front.key,
        player.app.own_games.session["decathlon"],
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("first", "keys"), [("n", EDITING), ("enter", PLAYING)])
async def test_any_keys_give_the_same_result_at_any_speed(monkeypatch, tmp_path, first, keys, seed):
    typed, ends = [first, *random.Random(seed).choices(keys, k=16)], []
    for speed in ("one by one", "at once"):
        monkeypatch.setenv("DICEBOX_HOME", str(tmp_path / speed))
        game = decathlon("100m", ["Ada", "Bo"], bots={"Bo": "casual"})
        async with playing(game, language="en") as player:
            for together in [typed] if speed == "at once" else [[key] for key in typed]:
                await player.burst(*together)
            ends.append(state(player))
    assert ends[0] == ends[1], typed


async def test_backspace_is_not_overtaken():
    async with playing(decathlon("100m")) as player:
        await player.burst(*"nAdx", "backspace", "a", "down", *"Bo", "enter")
        assert player.game.players == ("Ada", "Bo")


async def test_names_pasted_on_lines_fill_a_row_each():
    async with playing(decathlon("100m", ["Kai"])) as player:
        await player.press("n")
        await player.paste("Ada\r\n\u200eBo\n\nCy\n")
        await player.press("enter")
        assert player.game.players == ("Ada", "Bo", "Cy")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("W" * 33, "32 characters at most"),
        (f"Ada\n{'W' * 33}", "32 characters at most"),
        ("\n".join(map(str, range(65))), "65 names, and there is room for 64"),
        (" \n", "no text to paste"),
    ],
)
async def test_a_paste_that_does_not_fit_is_refused_whole(text, reason):
    async with playing(decathlon("100m", ["Kai"])) as player:
        await player.press("n")
        await player.paste(text)
        assert reason in player.words
        await player.press("enter")
        assert player.game.players == ("Kai",)


async def test_a_paste_that_nothing_takes_is_refused():
    async with playing(decathlon("100m")) as player:
        await player.paste("[/] hello")
        assert "Nothing here can use what you pasted." in player.rows[-2]


async def test_a_name_typed_over_a_bots_is_a_person_unless_a_bot_is_chosen():
    async with playing(decathlon("100m", ["Ada", "Robo"], bots={"Robo": "casual"})) as player:
        await player.burst("n", "down", *"Mamie")
        assert "A person now has Robo's seat" in player.words
        await player.press("enter")
        assert (player.game.players, player.game.bots) == (("Ada", "Mamie"), {})
        await player.burst("n", "down", "tab", "left", "shift+tab", *"Hal", "enter")
        assert player.game.bots == {"Hal": "champion"}


class Fields(FieldsDialog):
    def __init__(self, *widgets):
        super().__init__("", "")
        self.widgets = widgets

    def rows(self):
        return self.widgets


async def test_a_number_can_be_typed_or_pasted():
    async with playing() as player:
        number = Counter(range(1, 101), 1, str)
        player.app.open(Fields(Row("", number, TextField())))
        await player.burst(*"12")
        assert number.value == 12
        await player.paste("7")
        await player.burst("tab", "tab")
        assert number.value == 7
        await player.burst(*"250")
        assert "from 1 to 100, not 250" in player.words


def test_a_key_is_found_as_typed_or_as_its_azerty_digit():
    six, dash = Command("6", "", print), Command("-", "", print)
    assert find_command([six], "-") is six and find_command([dash, six], "-") is dash
    assert find_command([dash, Command("6", "", print, enabled=False)], "6") is None


async def test_the_palette_runs_what_is_typed_ahead_and_takes_no_screenshot():
    game = dicebox.new("galilee", ["[/]", "Bo"], seed=1)
    async with playing(game, language="fr") as player:
        await player.burst(".", *"screenshot", "enter")
        await player.until(lambda: "Rien" in player.text or "Aucun" in player.text)
        await player.burst("escape", "ctrl+p", *"THEME", "enter", "enter")
        assert player.app.theme == "felt" and player.game == game.play("roll")
