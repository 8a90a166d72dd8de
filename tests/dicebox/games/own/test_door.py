"""Anyone's game: how it gets in, what it is given, and how its mistakes are named."""

import copy
import json
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import pytest
from pettingzoo.test import api_test

import dicebox
from dicebox import SetupError
from dicebox.core.game import dice_were_typed
from dicebox.core.language import speaking
from dicebox.games.own.options import TAKEN
from dicebox.play.typed import mended
from dicebox.profile import Profile
from dicebox.profile.export import export_of, import_into
from dicebox.profile.finished import keep
from dicebox.profile.folder import Folder
from dicebox.profile.waiting import GameEnd, deliver
from dicebox.spec import rulebook
from dicebox.spec.registry import KINDS, first_game
from dicebox.tables.belongings import sheets_in
from dicebox.tables.notes import BROWSER_NOTES, BrowserNotes, OwnEntry
from tests.conftest import PIG
from tests.own_games import Golf, LittleFarkle

pytestmark = pytest.mark.usefixtures("door")


def golf(**members):
    return type("Variant", (Golf,), {"kind": "variant", **members})


def run(*words, path=""):
    code = f"import sys; sys.path.append({str(path)!r}); import dicebox_tui.cli as c; c.main()"
    return subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True)


def test_the_manual_shows_the_example_which_has_40_lines_at_most():
    page = (PIG.parents[2] / "docs" / "your-own-game.md").read_text(encoding="utf-8")
    assert all(path.read_text() in page for path in (PIG, PIG.with_name("pyproject.toml")))
    assert len(PIG.read_text().splitlines()) <= 40 and "pig" not in KINDS


def test_pig_plays_prints_saves_and_is_corrected(with_pig):
    game = dicebox.new("pig", ["Ada", "Bo"], seed=1, goal=10).play("roll", [6])
    assert game.moves == ("roll", "hold") and "At stake: 6" in str(game)
    assert dicebox.tell(game.play("roll", [1])) == "Ada rolls 1. The turn passes."
    won = game.play(" HOLD ").play("hold").play("roll", [5])
    assert won.winners == ("Ada",) and dicebox.tell(won) == "Ada rolls 5. Ada has 11."
    assert dicebox.loads(dicebox.dumps(won)) == dicebox.loads(dicebox.share(won)) == won
    assert won.correct(0, [4]).scores == {"Ada": 4, "Bo": 0} and won == copy.deepcopy(won)
    assert "A one loses that total" in rulebook.topic("pig")[0].markdown
    with speaking("fr"), pytest.raises(dicebox.IllegalMove, match="legal moves: roll, hold"):
        game.play("jump")


def test_a_code_keeps_its_options_when_their_defaults_change():
    dicebox.register(type("F", (LittleFarkle,), {"defaults": {"turns": 2, "dice": 3}}))
    code = dicebox.share(dicebox.new("farkle", ["Ada"]).play("roll"))
    dicebox.register(type("F", (LittleFarkle,), {"defaults": {"turns": 5, "dice": 6}}))
    assert dicebox.loads(code).options.dice == 3 and first_game("farkle", "A").options.dice == 6


def test_a_games_own_winners_count_everywhere():
    dicebox.register(Golf)
    start = dicebox.new("golf", ["Ada", "Bo"], league="Club")
    ahead = start.play("drive", [1]).play("drive", [20])
    assert dicebox.simulate(ahead, 200, "random", seed=1).wins["Ada"].value > 0.9
    games = [ahead.play("drive", [face]).play("drive", [20]) for face in (1, 9)]
    assert dicebox.simulate(games[0], 3).wins["Ada"].value == 1
    assert dicebox.standings(games)[0][:4] == ("Ada", 2, 2, 2)


def test_its_moves_may_have_the_words_of_the_decathlons_and_its_text_stays_text():
    dicebox.register(Golf), dicebox.register(LittleFarkle)
    game = dicebox.new("golf", ["Ada"]).play("mark [/] <i>safe")
    assert not dice_were_typed(game) and game.sides_due(game.moves[0]) == (20,)
    assert dict(game.outcomes(game.moves[1])).keys() >= {(1, 2), (2, 1)}
    drawn = dicebox.widget(game)._screen["html"]
    assert "&lt;i&gt;safe" in drawn and "<b>\x1b" not in drawn and "\x1b" not in str(game)
    assert r"\<b\>rest" in rulebook.topic("Little Farkle")[0].markdown


def test_a_class_of_a_notebook_goes_to_other_processes():
    class Local(Golf):
        kind = "local"

    game = dicebox.new(dicebox.register(Local).kind, ["Ada", "Bo"]).play("drive")
    assert isinstance(game, Local) and pickle.loads(pickle.dumps(game)) == game
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert dicebox.simulate(game, 30, "casual", 1, pool) == dicebox.simulate(
            game, 30, "casual", 1
        )
    found = dicebox.tournament(game.rewind(0), {"a": lambda g: g.moves[0], "b": "random"}, 4)
    assert not found.forfeits and sum(placing.wins for placing in found.ranking) == 4


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("kind", "options"), [("pig", {"goal": 20}), ("farkle", {"dice": 6})])
def test_it_is_an_environment(with_pig, kind, options):
    dicebox.register(LittleFarkle)
    env = dicebox.envs.aec(kind, 2, **options)
    api_test(env, 200)
    assert (env.actions == ("roll", "hold")) == (kind == "pig")
    if kind == "farkle":  # six ones are too rare for the sample
        env.reset(seed=1)
        env.game = env.game.play("roll", [1] * 6)
        env.step(env.action_masks().nonzero()[0][-1])
        assert env.game.history[-1].move == "keep 1 1 1 1 1 1"


def test_an_environment_rewards_a_low_score_where_that_wins():
    env = dicebox.envs.aec(dicebox.register(Golf).kind, 1, regret=True)
    env.reset(seed=1)
    best = env.actions.index(dicebox.advise(env.game)[0].move)
    assert env.infos["player_0"]["regret"][best] == 0 < env.infos["player_0"]["regret"][1 - best]
    env.step(best)
    assert env.rewards["player_0"] == -env.game.standing[0] < 0


# Mistakes.


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ({"opening": classmethod(lambda c, p, o: (0, [0]))}, r"`opening` gave .* cannot be hashed"),
        ({"advance": lambda s, m, d: (1, [0])}, r"`advance` gave the position \(1, \[0]\), which"),
        ({"advance": lambda s, m, d: None}, "`advance` gave no position"),
        (
            {"advance": lambda s, m, d: d[5]},
            r"`advance\('drive', \(3,\)\)` raised IndexError.*door.py:",
        ),
        ({"moves": property(lambda s: ["drive"] * (not s.position[0]))}, "there is no move in"),
        ({"moves": lambda s: ["drive"]}, "`moves` must be a property, with @property"),
        ({"moves": property(lambda s: "drive")}, "`moves` must be a list of short texts"),
        ({"seat": 3}, "`seat` must be a player's index"),
        ({"standing": (0.5,)}, "`standing` must be a whole number for each player"),
        ({"dice_due": lambda s, m: None}, "`dice_due` must be 0 to 100, not None"),
        ({"handful": lambda s, m: [(3, 6)]}, "`handful` must be pairs"),
        ({"winners": [0]}, "`winners` must be some of the players' names"),
        ({"kind": "decathlon"}, "the kind 'decathlon' is taken"),
        ({"kind": "rules"}, "the kind 'rules' is taken"),
        ({"kind": "My game"}, "`kind` must be a short word"),
        ({"seats": 2}, "`seats` must be a range"),
        ({"dice": 5}, "the name `dice` is taken"),
        ({"play": lambda s, n: n}, "the name `play` is taken"),
        ({"over": lambda s: False}, "the name `over` is taken"),
        ({"defaults": {"seed": 1}}, "the flag --seed is taken"),
        ({"defaults": {"scores": 1}}, "the flag --scores is taken"),
        ({"defaults": {"goal": 0.5}}, "the option 'goal' must be"),
    ],
)
def test_a_mistake_names_itself(members, said):
    with pytest.raises(SetupError, match=f"a mistake in the game Variant: {said}"):
        dicebox.register(golf(**members))
        dicebox.new("variant", ["Ada"]).play("drive", [3]).play("drive", [3])
    assert KINDS["decathlon"].game is dicebox.Decathlon


def test_no_option_can_hide_a_flag_of_a_command():
    from dicebox_tui.cli.command import LateFlags, Subcommand, declared_options
    from dicebox_tui.cli.group import _load

    for name in "play", "new", "simulate", "tournament":
        assert any(isinstance(each, LateFlags) for each in _load(name).params)
        flags = [p for p in Subcommand(_load(name)).params if p.name not in declared_options()]
        names = {word.lstrip("-").replace("-", "_") for p in flags for word in (*p.opts, p.name)}
        assert {name for name in names if len(name) > 1} <= {*TAKEN.split()}


def test_a_save_of_an_unknown_game_says_which_it_needs(with_pig):
    game = dicebox.new("pig", ["Ada", "Bo"])
    saved = dicebox.dumps(game), dicebox.share(game)
    del KINDS["pig"]
    for text in saved:
        with pytest.raises(dicebox.SaveError, match=r"unknown game 'pig'.*This needs that game"):
            dicebox.loads(text)


# The command line.


def test_with_runs_a_file_for_the_command_and_its_jobs():
    both = "--with", PIG, "--lang", "en", f"--with={PIG.parents[2] / 'tests' / 'own_games.py'}"
    flags = "--dice", "4", "--hot-dice", "--bots", "casual", "-n", "60", "--seed", "1", "--json"
    alone, shared = (run(*both, "simulate", "farkle", *flags, "--jobs", n) for n in "12")
    assert json.loads(alone.stdout) == json.loads(shared.stdout) and not shared.stderr
    Path("bad.py").write_text("import dicebox\n1 / 0")
    refused = run("--with", "bad.py", "rules")
    assert (
        refused.returncode == 1
        and "ZeroDivisionError: division by zero (bad.py:2)" in refused.stderr
    )


def test_an_installed_game_that_is_broken_is_told_once_and_left_out(tmp_path):
    (info := tmp_path / "site" / "games-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: games\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[dicebox.games]\nbad = bad:Game\npig = pig:Pig\n")
    (info.parent / "bad.py").write_text("import sys; sys.exit('oh')")
    (info.parent / "pig.py").write_text(PIG.read_text())
    done = run("simulate", "pig", "--bots", "casual", "-n", "40", "--jobs", "2", path=info.parent)
    assert done.returncode == 0 and done.stdout.startswith("Pig")
    assert done.stderr == "dicebox: the game 'bad' is left out: SystemExit: oh (bad.py:1)\n"


def test_a_code_of_an_edited_game_says_that_its_rules_have_changed():
    dicebox.register(golf())
    code = dicebox.share(dicebox.new("variant", ["Ada"]).play("drive", [1]).play("drive", [1]))
    dicebox.register(golf(seat=property(lambda s: None if s.history else 0)))
    with pytest.raises(dicebox.SaveError, match="variant: its rules have changed"):
        dicebox.loads(code)


def test_luck_of_its_own_is_a_mistake_since_no_save_could_replay_it():
    luck = count()
    dicebox.register(golf(advance=lambda s, *move: (*Golf.advance(s, *move), next(luck))))
    with pytest.raises(dicebox.SetupError, match="two positions that are not equal"):
        dicebox.new("variant", ["Ada"]).play("drive")


class Twice(dicebox.Game):
    """Throw two dice, and score them, or else keep one and throw the other again."""

    kind, seats = "twice", range(1, 3)
    seat = property(lambda s: None if s.position[0] == 4 else s.position[0] % len(s.players))
    standing = property(lambda s: s.position[1])
    opening = classmethod(lambda cls, players, options: (0, (0,) * len(players), (), False))

    @property
    def moves(self):
        *_rest, hand, is_last = self.position
        return ["score", *(f"keep {die}" for die in hand if not is_last)] if hand else ["roll"]

    def dice_due(self, move):
        return {"roll": 2, "score": 0}.get(move, 1)

    def advance(self, move, dice):
        turn, scores, hand, _is_last = self.position
        if dice:
            return turn, scores, (*map(int, move.split()[1:]), *dice), bool(hand)
        gains = (sum(hand) * (seat == self.seat) for seat in range(len(scores)))
        return turn + 1, tuple(map(sum, zip(scores, gains, strict=True))), (), False


@pytest.mark.parametrize(("players", "scores"), [(["A", "B"], (6, 7)), (["A"], (13,))])
def test_later_turns_come_back_after_a_choice_that_a_correction_undid(players, scores):
    dicebox.register(Twice)
    game = dicebox.new("twice", players).play("roll", [1, 6]).play("keep 6", [6]).play("score")
    game = game.play("roll", [3, 2]).play("keep 3", [4]).play("score")
    correction = mended(game, 0, "1 5", (("score", ()),))
    assert correction.game.standing == scores and not correction.waiting
    assert [move.index for move in correction.fallen] == [1, 2]


def test_a_finished_game_waits_for_its_game_and_holds_up_no_other(home):
    dicebox.register(golf())
    kinds = "variant", "galilee"
    games = [dicebox.autoplay(dicebox.new(kind, ["Ada", "Bo"], seed=1), "casual") for kind in kinds]
    ends = [GameEnd(dicebox.share(game), "2026-01-01 10:00", ("Ada",)) for game in games]
    spec = KINDS.pop("variant")
    assert deliver(Folder(home), ends) is None and list(dicebox.archive()) == games[1:]
    KINDS["variant"] = spec
    assert deliver(Folder(home), []) is None and len(dicebox.archive()) == 2


def test_an_export_carries_a_missing_game_whole(home, tmp_path):
    dicebox.register(golf())
    start, old, new = (
        dicebox.new("variant", ["Ada"], seed=1),
        Folder(tmp_path / "old"),
        Folder(home),
    )
    begun, ended = start.play("drive"), dicebox.autoplay(start, "casual")
    keep(old, ended, ["Ada"])
    old.put(BROWSER_NOTES, BrowserNotes().with_game(OwnEntry.of(begun)))
    spec = KINDS.pop("variant")
    for _again in range(2):
        import_into(new, export_of(old, sheets_in(old))[0])
    KINDS["variant"] = spec
    (profile := Profile(new)).catch_up()
    assert list(dicebox.archive()) == [ended]
    assert [dicebox.load(profile.saves.path / s.file) for s in profile.saves.entries()] == [begun]
