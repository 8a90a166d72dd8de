import html
import random

import pytest
from markdown_it import MarkdownIt

import dicebox
from dicebox.games.sixes.recap import recap
from dicebox.play.match import Match
from dicebox.profile import Profile
from dicebox.profile.finished import keep
from dicebox.profile.folder import Folder
from tests.dicebox.games.sixes.test_directing import scene


def story():
    spent = ("hit Ogre", "help Zed: holds the door", "foe Rat 1", "narrate")
    return scene(("roll", [6, 6, 6, 1]), *spent, "leave Mira", ("roll 2", [1, 2]), "pass")


def test_who_did_what_round_by_round():
    told = recap(story())
    assert told.rounds == (
        (
            "Kai rolls 6 6 6 1. Critical, 3 effects. Kai hits Ogre (3 hits left). Kai helps Zed. "
            "“holds the door” Foe Rat: 1 hit. Kai shapes the story.",
            "Mira sits out.",
            "Zed rolls 1 2. Failure.",
        ),
        ("Kai passes.",),
    )
    frame = told.to_frame()
    assert frame.loc["Kai"].tolist() == pytest.approx([1, 1, 1, 4, 3, 3 - 4 / 6])
    assert frame.loc["Zed", "luck"] == pytest.approx(-1 / 3)
    assert "Round 2" in str(told) and "holds the door" in told._repr_html_()


def test_no_way_of_spending_an_effect_is_a_mistake():
    game = scene(
        ("roll", [6] * 4), "help Zed", "tactic", "reposition", "narrate", ("roll", [1] * 4)
    )
    review = dicebox.review(game)
    assert review.mistakes == () and "Rivals" not in str(review)


def test_names_and_notes_stay_text_in_markdown():
    pick, render = (
        random.Random(1),
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).render,
    )
    pieces = [
        "<b>",
        "**",
        "_",
        "[a](b)",
        "![",
        "|",
        "#",
        "`",
        "\\",
        "&lt;",
        "~~",
        "- ",
        "1. ",
        "> ",
    ]
    for _ in range(100):
        name, note = ("".join(pick.choices(pieces, k=4)) + "a" for _ in range(2))
        game = dicebox.new("sixes", [name]).play("roll 1", [6]).play(f"narrate: {note}")
        told = recap(game)
        page = render(told.to_markdown()).replace("&quot;", '"')
        assert f"<li>{html.escape(told.rounds[0][0], False)}</li>" in page
        assert f'left">{html.escape(game.players[0], False)}</td>' in page
        assert page.endswith(f"<p>{html.escape(told.ending, False)}</p>\n")


def test_only_a_scene_has_a_recap():
    with pytest.raises(dicebox.SetupError, match="scene"):
        recap(dicebox.new("galilee", ["A", "B"]))


def test_the_history_finds_an_evening_by_its_throws_whatever_the_names(tmp_path):
    profile, evenings = Profile(Folder(tmp_path)), []
    for face in (5, 1):  # two evenings on one seed
        match = Match(dicebox.new("sixes", ["Kai"], seed=1).play("roll 1", [face]))
        match.next_scene()
        match.next_scene()  # one that was never begun leaves no gap
        match.play("roll 2", [2, 2])
        evenings.append(match.game)
        first = dicebox.new("sixes", ["Kai"], seed=1).play("roll 1", [face]).play("end")
        keep(profile.folder, first, ["Kai"])
    profile.rename("Kai", "Liv")
    assert [profile.recap(game).rounds[0][0][:12] for game in evenings] == [
        "Liv rolls 5.",
        "Liv rolls 1.",
    ]
    profile.delete(profile.finished_games()[0])
    assert profile.recap(evenings[0]) == recap(evenings[0])


@pytest.mark.parametrize("wrong", [[], ["a scene"], [dicebox.new("galilee", ["A", "B"])]])
def test_an_evening_is_made_of_scenes(wrong):
    with pytest.raises(dicebox.SetupError, match="scene"):
        recap(wrong)
