"""House rules in the app, in lines, in the widget and on the command line."""

import json

import pytest

import dicebox
from dicebox.disk.files import home
from dicebox.play.match import Match
from dicebox.profile import Folder, Profile
from dicebox_tui.cli import run_command
from tests.dicebox.lines.typist import Typist
from tests.dicebox.notebook.test_widget import send, shown
from tests.houses import LONG, SUNDAY, SUNDAY_SAID, random_rules
from tests.tui.driving import playing

TO_THE_RULES = ["n", *["down"] * 5]
THREE = "events.hurdles = { rethrows = 3 }"


def kept_names():
    return [*Profile(Folder(home())).house_rules().values()]


async def test_a_number_is_changed_seen_named_and_chosen_again():
    async with playing() as player:
        await player.burst("n", *"Léa", *TO_THE_RULES[1:], "e", *["down"] * 5, "enter")
        await player.burst("down", "down", "3")
        assert "Yours: mean 20.54" in player.text and "Standard: mean 21.38" in player.text
        await player.burst("down", "-", "2", "escape")
        assert "110 metre hurdles ·" not in player.text
        await player.burst("enter", "down", "down", "3", "enter", "end", "enter", *"Ours", "enter")
        assert "Ours" in player.text and "Léa" in player.text and kept_names() == ["Ours"]
        await player.burst("enter")
        assert player.game.options.house_rules == ("name = 'Ours'", THREE)
        assert player.game.players[0] == "Léa" and "Score sheet · Ours" in player.text

        await player.burst(*TO_THE_RULES, "left", "enter")
        assert player.game.options.house_rules == ()
        await player.burst(*TO_THE_RULES, "right", "e", "end", "up", "enter", "y")
        assert kept_names() == [] and "standard" in player.text


async def test_an_event_is_added_and_the_events_on_offer_follow_the_rules():
    async with playing() as player:
        await player.burst(*TO_THE_RULES, "e", "end", "up", "enter", *"Tug [/]", "enter")
        await player.burst("down", "6", "down", "down", "right", "right", "right", "enter")
        await player.burst("end", "enter", "backspace", "enter")
        assert "✓ Tug [/]" in player.text and kept_names() == []
        await player.burst("left")
        assert "✓ Tug [/]" not in player.text
        await player.burst("right", "enter")
        assert player.game.event == "tug" and "a 6 wipes out the attempt" in player.text
        await player.press("i")
        await player.until(lambda: "how to score the most" in player.text)
        assert "By house rules: like “Shot put”, a 6 fouls." in player.words


async def test_going_back_drops_the_changes_once_that_is_confirmed():
    async with playing() as player:
        await player.burst(*TO_THE_RULES, "e", "enter", "3", "enter", "escape", "escape")
        assert "100 metres · 3 sets" in player.text
        await player.burst("escape", "y", "enter")
        assert player.game.options.house_rules == () and "Players" not in player.text


async def test_a_bar_that_no_throw_clears_is_refused_as_it_is_typed():
    async with playing() as player:
        await player.burst(*TO_THE_RULES, "e", *["down"] * 3, "enter", "1")
        assert "put the first at 6 or lower" in player.words
        await player.burst("2", "right")
        assert "throw clears" not in player.words and "Yours: mean" in player.text


async def test_the_editor_says_when_the_chances_will_be_estimates():
    async with playing() as player:
        await player.burst(*TO_THE_RULES, "e", "down", "enter", "6")
        assert "Yours: mean" in player.text and "estimates" not in player.words
        await player.burst("backspace", "8")
        assert "on points, the chances to win will be estimates" in player.words


async def test_a_pasted_game_says_how_it_differs_and_its_rules_can_be_kept():
    game = dicebox.new("decathlon", ["Bo"], house_rules=SUNDAY).play("roll")
    async with playing() as player:
        await player.paste(dicebox.share(game))
        assert SUNDAY_SAID in player.toasts
        await player.burst("y", "enter")
        assert kept_names() == ["Sunday rules"]


@pytest.mark.parametrize("rules", [LONG, random_rules(5, most_dice=8)], ids=["long", "random"])
async def test_any_rules_are_drawn_to_the_end(rules):
    start = dicebox.new("decathlon", ["Ada"], house_rules=rules, seed=1, scores={"Ada": 5})
    game = dicebox.autoplay(start, "casual")
    async with playing(start) as player:
        for count in [*range(0, len(game.history), len(game.history) // 12), len(game.history)]:
            player.app.main.front.show(Match(now := game.rewind(count)))
            await player.burst()
            total = now.standing[0] + (now.marks["Ada"] or 0)
            assert any("Ada" in row and row.endswith(f" {total} │") for row in player.rows)


def test_the_line_mode_edits_and_keeps_them():
    ada = Typist()
    said = ada.types("setup")
    while "type edit" not in said and len(ada.heard) < 50:
        said = ada.types("")
    said = ada.types("edit", "hurdles", "", "", "3", "ok")
    assert "Yours: mean 20.54" in said
    ada.types("done", "Ours")
    assert SUNDAY_SAID in ada.types("ok")
    assert ada.game.options.house_rules == ("name = 'Ours'", THREE) and kept_names() == ["Ours"]
    assert SUNDAY_SAID in ada.types("house")


def test_the_widget_edits_them():
    widget = dicebox.widget(dicebox.new("decathlon", ["Ada"], events=["hurdles"]))
    send(widget, "new"), send(widget, "edit", "house_rules"), send(widget, "send", "hurdles")
    send(widget, "peek", rethrows="3")
    assert "Yours: mean 20.54" in shown(widget)
    (
        send(widget, "send"),
        send(widget, "send", "+keep"),
        send(widget, "send", name=""),
        send(widget, "send"),
    )
    assert widget.game.options.house_rules == (THREE,) and widget.game.options.events == (
        "hurdles",
    )


def test_the_command_line_takes_a_file_or_a_kept_name(capsys):
    def run(*words):
        return run_command([*map(str, words)]), "".join(capsys.readouterr())

    rules = dicebox.new("decathlon", ["A"], house_rules=SUNDAY).options.house_rules
    Profile(Folder(home())).house_rules().keep(rules)
    for given in SUNDAY, "sunday RULES":
        found = json.loads(run("odds", "--json", "--house-rules", given)[1])
        assert [*found] == ["1500m", "tug", "hurdles", "discus", "decathlon"]
        assert round(found["hurdles"]["mean"], 6) == 20.538024
    flag = "--house-rules", SUNDAY
    assert "Tug of war: how to score" in run("odds", "tug", "--strategy", *flag)[1]
    assert "Events left: Tug of war, " in run("odds", "tug", "--behind", 3, "--threw", 55, *flag)[1]
    assert "throw a 6" in run("rules", "tug", *flag)[1] and SUNDAY_SAID in run("rules", *flag)[1]
    assert "Tug of war" in run("grade", "casual", "-n", 2, *flag)[1]
    assert run("simulate", "decathlon", "-n", 20, *flag)[0] == 0
    assert run("tournament", "decathlon", "casual", "random", "-n", 2, *flag)[0] == 0
    assert "--house-rules does not go with galilee" in run("odds", "galilee", *flag)[1]
    assert "did you mean 'Sunday rules'" in run("rules", "--house-rules", "Sunday rule")[1]
