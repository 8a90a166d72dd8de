import pickle
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import dicebox
from dicebox.analysis import batches
from dicebox.analysis.bots import casual
from dicebox.core.blame import users_traceback

HOUSE = dicebox.new("galilee", ["Ada", "Bo"], choose_left=True, seed=5)
CASES = [
    (dicebox.new("decathlon", ["Ada", "Bo"], events=["discus"]), 120_000, "expert"),
    (HOUSE, 110_000, {"Ada": "champion", "Bo": "random"}),
    (HOUSE, 50, {"Ada": casual, "Bo": "random"}),
    (dicebox.new("sixes", ["Kai", "Mo"], foes={"Imp": 3}), 110_000, "casual"),
]


def same_everywhere(executor):
    for game, n, bots in CASES:
        alone = dicebox.simulate(game, n, bots, seed=9)
        shared = dicebox.simulate(game, n, bots, seed=9, executor=executor)
        assert alone.scores.shape == (n, 2)
        assert (shared, shared.means, shared.wins) == (alone, alone.means, alone.wins)


def test_a_process_pool_gives_the_same_games():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        same_everywhere(pool)
        with pytest.raises(dicebox.SetupError, match="top of a module"):
            dicebox.simulate(HOUSE, 10, lambda game: game.moves[0], executor=pool)


def test_a_dask_cluster_gives_the_same_games():
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **local) as own,
        Client(own) as client,
    ):
        same_everywhere(client.get_executor())


class Lazy:
    """An executor that starts only the first two of the batches that it is given."""

    def __init__(self):
        self.futures = []

    def submit(self, work, *arguments):
        self.futures.append(Future())
        if len(self.futures) <= 2:
            self.futures[-1].set_result(work(*arguments))
        return self.futures[-1]


def test_few_batches_wait_and_ctrl_c_cancels_them():
    def interrupt(count):
        raise KeyboardInterrupt

    executor = Lazy()
    with pytest.raises(KeyboardInterrupt):
        dicebox.simulate(HOUSE, 10**6, casual, executor=executor, progress=interrupt)
    assert len(executor.futures) == batches.MAX_PENDING
    assert all(future.cancelled() for future in executor.futures[2:])


@pytest.mark.parametrize("bots", ["expert", casual])
def test_only_the_simulations_seed_decides_the_dice(bots):
    other_game = dicebox.new("galilee", ["Ada", "Bo"], choose_left=True, seed=6)
    result = dicebox.simulate(HOUSE, 40, bots, seed=5)
    assert result == dicebox.simulate(other_game, 40, bots, seed="5")
    assert result != dicebox.simulate(HOUSE, 40, bots, seed=6)
    assert len(np.unique(result.scores, axis=0)) > 25
    fresh = dicebox.simulate(HOUSE, 40, bots)
    assert fresh == dicebox.simulate(HOUSE, 40, bots, fresh.seed) != result


def test_batches_differ_from_each_other():
    scores = dicebox.simulate(HOUSE, 100_000, seed=1).scores
    assert (scores[:50_000] != scores[50_000:]).mean() > 0.5


def test_the_summary_is_that_of_the_scores():
    steps = []
    result = dicebox.simulate(HOUSE, 60_000, "casual", seed=1, progress=steps.append)
    ada, bo = result.scores.T
    assert steps == [50_000, 10_000]
    assert result.means["Ada"].value == pytest.approx(ada.mean())
    assert result.means["Ada"].error == pytest.approx(ada.std(ddof=1) / 60_000**0.5)
    assert result.wins["Bo"].value == pytest.approx(((bo > ada) + (bo == ada) / 2).mean())
    assert result.distribution("ada")[100] == (ada == 100).mean()
    assert "Estimate" in str(result.distribution("Ada"))


def test_seats_left_out_keep_their_own_bots():
    game = dicebox.new("decathlon", ["A", "B", "C"], events=["hurdles"], bots={"B": "random"})
    result = dicebox.simulate(game, 1, {"a": casual})
    assert result.bots == {"A": "casual", "B": "random", "C": "expert"}
    assert "1 game," in str(result)
    assert "inf" not in str(result)


def test_by_default_every_seat_keeps_its_own_bot():
    game = dicebox.new("decathlon", ["A", "B"], bots={"A": "expert", "B": "random"})
    result = dicebox.simulate(game, 5000, seed=1)
    assert result.bots == game.bots and result.wins["B"].value < 0.005


def test_a_finished_game_gives_its_own_scores():
    end = dicebox.autoplay(HOUSE, "casual")
    assert dicebox.simulate(end, 3).scores.tolist() == [list(end.standing)] * 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"n": 0}, "1 to 10000000"),
        ({"n": 10**7 + 1}, "1 to 10000000"),
        ({"n": 1e3}, "whole number"),
        ({"bots": "exprt"}, "did you mean 'expert'"),
        ({"bots": {"Adda": "expert"}}, "did you mean 'Ada'"),
        ({"seed": 1.5}, "seed"),
        ({"executor": 4}, "executor"),
        ({"executor": ProcessPoolExecutor}, "executor"),
        ({"progress": True}, "function"),
        ({"game": "galilee"}, "expected a game"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    with pytest.raises(dicebox.SetupError, match=words):
        dicebox.simulate(**{"game": HOUSE, "n": 10} | arguments)


SHOT = dicebox.new("decathlon", ["A"], events=["shot-put"])


def test_a_bot_that_looks_ahead_sees_other_dice():
    def bot(g):
        return max(g.moves, key=lambda m: dicebox.autoplay(g.play(m), "casual").scores["A"])

    assert dicebox.simulate(SHOT, 200, bot, seed=1).means["A"].high < 18.63


def test_an_honest_bot_plays_the_games_of_the_first_release():
    scores = dicebox.simulate(SHOT, 8, lambda game: casual(game), seed=1).scores
    assert scores[:, 0].tolist() == [19, 21, 18, 18, 19, 18, 16, 17]


@pytest.mark.parametrize("bots", ["casual", casual])
def test_a_simulation_goes_on_from_a_standing_and_from_marks(bots):
    options = {"events": ["high-jump", "javelin"], "order": "seats", "duplicate": True}
    game = dicebox.new("decathlon", ["A", "B"], scores={"B": 500}, **options)
    result = dicebox.simulate(game.play("mark 20").play("foul"), 40, bots, seed=1)
    assert result.wins["B"].value == 1
    assert (result.scores.min(axis=0) >= [0, 520]).all()
    assert (result.scores.max(axis=0) <= [30, 550]).all()


class Fussy(Exception):
    def __init__(self, what, why):
        super().__init__(f"{what} {why}")


def clumsy(game):
    return {}["nothing"]


def fussy(game):
    raise Fussy("will not", "unpickle")


def test_a_bots_error_names_it_and_the_position_in_any_process(monkeypatch):
    def from_a_notebook(game):
        return "roll"

    from_a_notebook.__module__ = "__main__"
    from_a_notebook.__qualname__ = "from_a_notebook"
    monkeypatch.setattr("__main__.from_a_notebook", from_a_notebook, raising=False)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        with pytest.raises(dicebox.SetupError, match=r"'from_a_notebook' .* not a notebook"):
            dicebox.simulate(SHOT, 1, from_a_notebook, executor=pool)
        for executor, bot, kind in [
            (None, fussy, Fussy),
            (pool, fussy, RuntimeError),
            (pool, clumsy, KeyError),
        ]:
            with pytest.raises(kind) as caught:
                dicebox.simulate(SHOT, 1, bot, executor=executor)
            told = users_traceback(caught.value)
            assert f"in {bot.__name__}\n" in told
            assert f"The bot {bot.__name__} was choosing move 1 of <Decathlon" in told


def test_scores_are_wide_enough_for_arithmetic():
    scores = dicebox.simulate(dicebox.new("decathlon", ["Ada"]), 50, "casual", seed=1).scores
    assert (scores**4).sum() == sum(score**4 for (score,) in scores.tolist())


def test_on_duplicate_dice_every_bot_meets_the_same_throws():
    game = dicebox.new("decathlon", ["Ada"], events=["100m", "hurdles"], duplicate=True)
    bots = ("expert", "casual", casual)
    best, plain, own = (dicebox.simulate(game, 100, bot, seed=1).scores[:, 0] for bot in bots)
    assert plain.tolist() == own.tolist()
    assert np.corrcoef(best, plain)[0, 1] > 0.4


@pytest.mark.parametrize(
    ("options", "n", "bots"),
    [
        ({}, 70_000, "expert"),
        ({"scoring": "medals"}, 500, "champion"),
        ({"duplicate": True}, 30, "casual"),
        ({}, 30, lambda game: game.moves[np.random.default_rng().integers(len(game.moves))]),
    ],
)
def test_the_events_add_up_to_the_scores(options, n, bots):
    events = ["100m", "hurdles", "discus"]
    game = dicebox.new("decathlon", ["Ada", "Bo"], events=events, scores={"Bo": 5}, **options)
    game = game.play("mark 20").play("mark -3").play("roll")
    result = pickle.loads(pickle.dumps(dicebox.simulate(game, n, bots)))
    assert list(result.by_event) == events
    assert (sum(result.by_event.values()) + np.array([0, 5]) == result.scores).all()
    assert (result.by_event["100m"] == ([2, 3] if "scoring" in options else [-3, 20])).all()
    if "scoring" not in options:
        assert result.by_event["hurdles"].min() >= 5 and not (result.by_event["discus"] % 2).any()


def test_by_event_is_made_only_when_it_is_read():
    game = dicebox.new("decathlon", ["Ada"])
    result = dicebox.simulate(game, 50_000, seed=1)
    assert len(pickle.dumps(result)) < result.scores.nbytes + 5000
    for event, gains in result.by_event.items():
        assert gains.mean() == pytest.approx(dicebox.odds.event(event).mean, abs=0.15)
    over = dicebox.autoplay(game, "casual")
    assert (
        dicebox.simulate(over, 2).by_event["400m"].tolist() == [[over.results["400m"]["Ada"]]] * 2
    )
    assert not dicebox.simulate(HOUSE, 2).by_event and "100 m" not in result.by_event
