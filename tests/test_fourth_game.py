"""A game needs one line in `KINDS` and one in `GAME_TABS`; the rest of dicebox follows."""

import pytest

import dicebox
from dicebox.core.language import speaking
from dicebox.spec import rulebook
from dicebox.spec.registry import KINDS
from tests.tui.driving import playing


@pytest.fixture
def game(with_pig):
    return dicebox.new("pig", ["Ada", "Bo"], seed=1, goal=10)


def test_it_plays_prints_and_saves(game):
    won = game.play("roll", [6]).play("ROLL", [5]).play("hold")
    assert won.winners == ("Ada",) and "Ada  11" in str(won)
    assert dicebox.loads(dicebox.dumps(won)) == dicebox.loads(dicebox.share(won)) == won
    assert won.correct(0, [5]).scores == {"Ada": 10, "Bo": 0}
    assert dicebox.autoplay(game, "casual").over


def test_what_its_spec_leaves_out_has_a_plain_stand_in(game):
    assert "0 at stake" in game._repr_html_() and list(game.to_frame()["score"]) == [0, 0]
    assert "Hold" in dicebox.widget(game)._screen["html"]
    assert dicebox.simulate(game, 40, "casual", seed=1).scores.max(axis=1).min() >= 10
    with speaking("fr"):
        assert "at stake" in str(game) and rulebook.sections()
    for needs_a_coach in (dicebox.advise, dicebox.review, lambda g: dicebox.autoplay(g, "expert")):
        with pytest.raises(dicebox.SetupError, match="Pig has no coach"):
            needs_a_coach(game)


async def test_it_gets_a_tab(game):
    async with playing(game, size=(100, 30)) as player:
        assert "Pig" in player.rows[0]
        await player.press("r")
        assert player.game == game.play("roll") and "Ada rolls" in player.text
        while not player.game.over:
            await player.choose()
        final = player.game
    assert dicebox.resume()["pig"] == final


def test_a_session_refuses_a_kind_that_is_not_listed(game, monkeypatch):
    monkeypatch.delitem(KINDS, "pig")
    with pytest.raises(dicebox.SetupError, match="unknown game 'pig'"):
        dicebox.Session([game])
