"""Whatever the coach says of a position is true of it."""

import random
import re

import pytest

import dicebox
from dicebox.analysis.results.wording import figure
from dicebox.games.galilee.rules.trip import CAPTURE_POINTS, SQUARE_POINTS
from dicebox.games.galilee.text import heading
from tests.dicebox.games.galilee.test_coach import FACING, SMALL, start, values

REASON = re.compile(r"Going (\d \w+) (.+): (\S+) against (\S+)\.")


def positions():
    pick = random.Random(1)
    for board, scores in [(None, None), (SMALL, {"Ada": 3, "Bo": 34}), (FACING, None)]:
        for seed in range(12):
            game = start(board, bool(seed), order="roll", seed=seed, scores=scores)
            while not game.over and not game.endless:
                if game.position.loose or len(game.history) < 4:
                    yield game
                game = game.play(pick.choice(game.moves))


def plain_claims(game, worth, goal):
    loose, settled = game.position.loose, game.position.lineup.settled
    rolling, house_rule = settled and not loose, game.options.choose_left
    return {
        "Roll to see who starts.": not settled,
        "There is nothing to choose: roll.": rolling and not house_rule,
        "Roll first: the choice comes once you see the dice.": rolling and house_rule,
        "A double leaves no choice.": len(set(loose)) == 1,
        "Both ways are worth the same.": len(worth) == 2 and worth[0] == worth[1],
        "Both ways are worth almost the same.": len({figure(w, goal) for w in worth}) == 1,
    }


def reasons(game, best, other):
    name, trip = game.turn, best.position.trip
    gain, other_gain = (end.scores[name] - game.scores[name] for end in (best, other))
    going = not best.over and not best.endless
    ring, place = best.pawns[name]
    return {
        "wins the game": best.winners == (name,),
        "shares the win": len(best.winners) == 2,
        "locks the pawns up, so that nobody wins": best.endless,
        "keeps the game going": going and (other.over or other.endless),
        "takes the points of a capture": trip.capture and gain >= CAPTURE_POINTS - 5,
        "lands on a square": game.options.board[ring][place] == "#" and gain == SQUARE_POINTS,
        "keeps out of the swamp": gain >= 0 > other_gain,
        "is blocked, and your pawn is best where it stands": best.pawns == game.pawns,
        "leaves your pawn better placed": going and gain <= other_gain,
    }


@pytest.mark.parametrize("goal", ["win", "points"])
def test_every_sentence_is_true(goal):
    heard = set()
    for game in positions():
        advice = dicebox.advise(game, goal)
        worth = [option.value for option in advice]
        if not (said := REASON.fullmatch(advice.why)):
            assert plain_claims(game, worth, goal)[advice.why], game
            heard.add(advice.why)
            continue
        best, other = (game.play(option.move) for option in advice)
        assert said[1] == heading(best.position.trip)
        assert reasons(game, best, other)[said[2]], (said[2], game.position)
        after = [figure(values(end, goal)[game.seat], goal) for end in (best, other)]
        assert [said[3], said[4]] == after and said[3] != said[4]
        heard.add(said[2])
    assert len(heard) >= 10
