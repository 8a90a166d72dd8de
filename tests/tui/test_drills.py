"""From a review or from Progress to an event's strategy, and then to its puzzles."""

import pytest

import dicebox
from dicebox.analysis.bots import expert
from dicebox.core.language import speaking
from dicebox.spec.registry import narrator
from dicebox_tui.screens.saved.progress import open_progress
from tests.tui.driving import decathlon, playing

POOR_THROW = decathlon("hurdles").play("roll", dice=[1, 1, 2, 2, 3])


async def test_a_review_leads_to_five_puzzles_that_get_harder_as_they_are_solved():
    async with playing(POOR_THROW) as player:
        await player.press("k", "v")
        words = player.words
        assert words.index("keeping low throws") < words.index("a first grade: 120.1")
        await player.press("i")
        assert "110 metre hurdles: how to score the most" in player.text
        for number, (hard, right) in enumerate([(1, 1), (2, 1), (3, 0), (2, 1), (3, 1)], 1):
            await player.press("enter")
            assert f"Puzzle {number} of 5 Difficulty {'●' * hard}○" in player.words
            game = player.app.screen.puzzle.game
            await player.press(dicebox.advise(game)[1 - right].move.verb[0])
        await player.press("enter")
        assert "4 right out of 5" in player.text and "Costliest mistakes" in player.text


async def test_the_weakest_event_in_progress_leads_to_its_drill():
    async with playing(POOR_THROW) as player:
        await player.press("k")
    async with playing(tab="training") as player:
        open_progress(player.app.own_games, "Ada")
        await player.until(lambda: "Weakest: 110 metre hurdles" in player.text)
        await player.press("i", "enter")
        assert player.app.screen.puzzle.game.event == "hurdles"


async def test_a_game_with_no_mistake_offers_no_drill():
    async with playing(POOR_THROW.play("roll", dice=[6] * 5).play("keep")) as player:
        await player.press("v")
        assert "Ada made no mistake." in player.text and "Improve" not in player.text


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_a_replay_sets_the_best_move_against_the_one_played(language):
    game = decathlon("discus").play("roll", dice=[6, 4, 2, 1, 1])
    worst = dicebox.advise(game)[-1].move
    with speaking(language):
        why = dicebox.Puzzle(game).answer(worst).advice.why
        assert narrator(game.kind).label(game, worst) in why
    async with playing(game.play(worst), language=language) as player:
        await player.press("v")
        await player.press("enter")
        await player.until(lambda: " ".join(why.split()) in player.words)


async def test_the_high_jump_has_its_rule_and_no_puzzle():
    game = decathlon("high-jump")
    for _bar in range(11):
        game = game.play("skip")
    async with playing(game) as player:
        await player.press("v")
        await player.click("Improve: High jump")
        assert "Never skip." in player.text and "puzzles" not in player.text


def test_a_drill_varies_its_answers():
    for seed in range(5):
        supply = dicebox.puzzles(["pole-vault"], seed=seed, climbing=True)
        answers = [expert(next(supply).game).verb for _ in range(10)]
        assert 4 <= answers.count("skip") <= 6
