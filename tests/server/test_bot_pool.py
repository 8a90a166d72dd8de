"""Sharing the processes that bots think in."""

import asyncio
import subprocess
import sys
from itertools import count

import pytest

import dicebox
from dicebox.analysis.bots import ask
from dicebox.core.work import listening, report
from dicebox.server.processes import worker
from dicebox.server.processes.bot_pool import SLOW_PLACES, BotPool
from dicebox.server.processes.jobs import BotJob, BotQuestion, NeedsTime
from dicebox.tables.folders import DataFolder
from dicebox.tables.limits import Limits
from dicebox_tui.ssh.turn_taking import turn
from tests.dicebox.games.decathlon.house_rules import LARGEST, game_of
from tests.server.hosting import until

QUICK = 0


def choice(set_up):
    """A position with a choice in it. Its head start stands for its board."""
    options = {"order": "seats", "scores": {"A": set_up}, "choose_left": True}
    return dicebox.new("galilee", ["A", "B"], **options).play("roll", dice=[1, 2])


class ScriptedPool(BotPool):
    """Its solves last until the test ends them."""

    def __init__(self):
        super().__init__(None, None)
        self.solved, self.solves, self.started = {QUICK}, {}, []

    async def _ask(self, question):
        set_up = question.game.scores["A"]
        if set_up not in self.solved:
            if not question.patient:
                return NeedsTime()
            self.started.append(set_up)
            await self.solves.setdefault(set_up, asyncio.Event()).wait()
            self.solved.add(set_up)
        return "a move"

    def ask(self, player, set_up):
        return asyncio.create_task(self.choose("champion", choice(set_up), player))


async def test_a_quick_move_never_waits_for_solves_and_players_take_turns():
    pool = ScriptedPool()
    greedy = [pool.ask("ada", board) for board in (1, 2, 3, 4)]
    others = [pool.ask("bo", 5), pool.ask("cy", 6)]
    await until(lambda: len(pool.started) == SLOW_PLACES)
    assert [await pool.ask(player, QUICK) for player in ("ada", "di")] == ["a move"] * 2
    pool.solves[1].set()
    await until(lambda: len(pool.started) == 3)
    assert pool.started == [1, 5, 6]
    for task in greedy + others:
        task.cancel()


async def test_one_board_is_solved_once():
    pool = ScriptedPool()
    moves = [pool.ask(player, 1) for player in ("ada", "bo", "cy")]
    await until(lambda: pool.started)
    pool.solves[1].set()
    assert await asyncio.gather(*moves) == ["a move"] * 3 and pool.started == [1]


@pytest.mark.parametrize("clock", ["process_time", "monotonic"])
def test_only_a_patient_question_gets_a_long_solve(monkeypatch, clock):
    monkeypatch.setattr(worker, clock, count(step=10).__next__)
    monkeypatch.setattr(worker, "ask", lambda bot, game: report(1, 2) or "a move")
    assert worker.answer(BotQuestion("champion", choice(1))) == NeedsTime()
    assert worker.answer(BotQuestion("champion", choice(1), patient=True)) == "a move"


def house_choice(*tables, **options):
    return game_of([{"like": "hurdles"}, *tables], 2, order="seats", **options).play("roll")


async def test_long_solves_of_house_rules_give_way_to_another_tables(forks, data, caplog):
    pool = BotPool(forks, BotJob(DataFolder(data), Limits()))
    long = [house_choice(*[{"like": "long-jump", "limit": 9 + n}] * 19) for n in range(SLOW_PLACES)]
    hogs = [asyncio.create_task(pool.choose("champion", game, str(id(game)))) for game in long]
    await until(pool._slow.locked)
    short = house_choice({"like": "shot-put", "dice": 6})
    move = await pool._in_turns(BotQuestion("champion", short), "cy")
    assert not any(hog.done() for hog in hogs)
    for hog in hogs:
        hog.cancel()
    await asyncio.wait(hogs)
    await pool.close()
    assert move == str(ask("champion", short)) and not caplog.text


async def test_the_largest_rules_fit_in_a_third_of_the_memory_allowed(forks, data, caplog):
    pool = BotPool(forks, BotJob(DataFolder(data), Limits(process_mb=Limits().process_mb // 3)))
    runs = [LARGEST["run"] | {"six": six} for six in range(-12, 2)]
    game = house_choice(*runs, *LARGEST.values(), scoring="medals")
    await pool.choose("champion", game, "ada")
    await pool.close()
    assert not caplog.text


async def test_screens_work_out_their_chances_in_turn(tmp_path, monkeypatch):
    monkeypatch.setattr("dicebox_tui.ssh.turn_taking.TURN_SECONDS", 600)
    (lock := tmp_path / "lock").touch()
    waits, order = [], []

    def second():
        with listening(lambda *_: waits.append(1)), turn(lock):
            order.append("second")

    with turn(lock):
        waiting = asyncio.create_task(asyncio.to_thread(second))
        await until(lambda: waits)
        order.append("first")
    await waiting
    assert order == ["first", "second"]


def test_as_on_macos_the_fork_server_can_load_without_numpy():
    script = (
        "import sys; from dicebox_tui.ssh.warm_up import warm_up;"
        "warm_up(solvers=False); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
