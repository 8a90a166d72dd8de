"""A tab's game is text until its tab is shown, and one of an unknown kind stays so."""

import json
import subprocess
import sys

import pytest

import dicebox
from dicebox import Session
from dicebox.profile.autosave import Autosave
from dicebox.profile.folder import Folder
from dicebox.spec.registry import KINDS, first_game
from tests.tui.driving import decathlon, playing

STRANGER = {"kind": "yacht", "cup": {"é": [1.5, None, "\ud800"]}, "moves": [{"shake": 2}, 7]}


def write(home, *games, more=(), format=1):
    home.mkdir()
    saved = json.loads(dicebox.dumps(Session(games)))["games"]
    (home / "session.json").write_text(json.dumps({"format": format, "games": [*saved, *more]}))


def stored(home):
    return json.loads((home / "session.json").read_bytes())


@pytest.mark.parametrize("known", [[], [decathlon("100m")]])
async def test_an_unknown_game_outlasts_play(home, known):
    write(home, *known, more=[STRANGER], format=3)
    assert list(dicebox.resume().values()) == known
    async with playing(decathlon("hurdles")) as player:
        await player.press("enter", "tab", "enter")
    assert (stored(home)["format"], stored(home)["games"][-1]) == (3, STRANGER)
    assert list(dicebox.resume()) == list(KINDS) and not list(home.glob("*unreadable*"))
    assert len(dicebox.resume()["decathlon"].history) == 1


def test_a_script_that_rewrites_a_session_keeps_an_unknown_game(home):
    game = decathlon("100m")
    write(home, game, more=[STRANGER])
    session = dicebox.load(home / "session.json").with_game(game.play("roll"))
    assert dict(session) == {"decathlon": game.play("roll")} and "yacht" not in session
    assert dicebox.loads(dicebox.dumps(session)) == session != Session(session.values())
    with pytest.raises(dicebox.SaveError, match=r"games\[0]: unknown game 'yacht'"):
        dicebox.loads(json.dumps({"format": 1, "games": [STRANGER]}))


def test_an_unknown_games_journal_waits_for_a_dicebox_that_knows_it(home, with_pig, monkeypatch):
    pig, race = (dicebox.new(kind, ["Ada", "Bo"], seed=1) for kind in ("pig", "galilee"))
    crashed = Autosave(Folder(home))
    crashed.save(Session([pig, race]))
    crashed.save(Session([pig.play("roll"), race.play("roll")]))
    with monkeypatch.context() as without_pig:
        without_pig.delitem(KINDS, "pig")
        for other in (race.reseed(2), race.reseed(3)):
            autosave = Autosave(Folder(home))
            assert list(autosave.open(lazily=True)) == ["galilee"]
            autosave.save(Session([other]))
            autosave.save(Session([other.play("roll")]))
            autosave.close()
            assert not autosave.folder.problems
    assert dicebox.resume() == Session([pig.play("roll"), other.play("roll")])


async def test_a_damaged_game_is_set_aside_when_its_tab_is_shown(home):
    race = json.loads(dicebox.dumps(first_game("galilee", "Ada")))["game"] | {"seed": 7}
    write(home, decathlon("100m"), more=[race, STRANGER])
    async with playing() as player:
        await player.press("enter")
        assert stored(home)["games"][1] == race and not list(home.glob("*unreadable*"))
        await player.press("tab")
        assert "games[1].seed" in player.toasts and not player.game.history
    [aside] = home.glob("session-unreadable-*.json")
    assert race in json.loads(aside.read_bytes())["games"] and STRANGER in stored(home)["games"]
    assert len(dicebox.resume()["decathlon"].history) == 1


def test_unread_games_are_written_as_they_were_and_in_the_oldest_format(home):
    race = dicebox.new("galilee", ["Zoé", "Bo"]).play("roll")
    home.mkdir()
    newer = dicebox.new("sixes", ["Kai"], pools={"Kai": "1d6 1d10"})
    dicebox.save(Session([race, newer]), home / "session.json")
    autosave, older = Autosave(Folder(home)), dicebox.new("sixes", ["Kai"])
    autosave.save(autosave.open(lazily=True).with_game(older))
    autosave.close()
    assert autosave.path.read_text("utf-8") == dicebox.dumps(Session([race, older]))


async def test_a_hidden_game_that_ended_before_there_was_a_history_enters_it(home):
    ended = dicebox.autoplay(dicebox.new("galilee", ["Ada", "Bo"], seed=1), "casual")
    write(home, decathlon("100m"), ended)
    async with playing() as player:
        await player.press("t")
    assert list(dicebox.archive()) == [ended]


FIRST_FRAME = """
import sys
from dicebox.disk.files import home
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox_tui.app import DiceboxApp

app = DiceboxApp(Profile(Folder(home())), tab=sys.argv[1], welcome=True)
app.own_games.start = lambda: app.exit(list(sys.modules))
print(*app.run(headless=True))
"""


@pytest.mark.parametrize("shown", [*KINDS, None])
def test_the_first_frame_loads_only_the_game_on_show(home, shown):
    if shown:
        write(home, *(first_game(kind, "Ada") for kind in KINDS))
    loaded = subprocess.check_output([sys.executable, "-c", FIRST_FRAME, shown or ""], text=True)
    assert [kind for kind in KINDS if f"{kind}.rules" in loaded] == ([shown] if shown else [])
