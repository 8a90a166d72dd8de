"""The page when taps cross, lines drop and days end. tests/browser has the script's part."""

import datetime
import html
import json
import re
import sqlite3
from types import SimpleNamespace

import pytest

import dicebox
from dicebox.tables import protocol as says
from dicebox.tables.folders import DataFolder
from dicebox.tables.notes import OwnEntry
from dicebox.tables.views import AllowedAids
from dicebox.training import daily_game
from dicebox.web.screens.table import Table
from tests.server.seating import Person
from tests.server.test_page import HURDLES, key_in, play_out


async def scene(site, **fields):
    """Its game master, and the heroes Bo and Cy."""
    ada = await (await site.start()).phone().named("Ada")
    await ada.tap("go", "/new/sixes")
    await ada.tap("send", fixed="#1", **fields)
    heroes = [await site.guest(site.home + ada.path, name) for name in ("Bo", "Cy")]
    await heroes[0].sees("Your turn")
    return ada, *heroes


def game_of(site):
    [table] = site.referee.tables.in_use.values()
    return table.game


async def test_a_lost_line_keeps_a_forms_rows_half_keyed_faces_and_the_mute(site):
    ada = await (await site.start()).phone().named("Ada")
    await ada.tap("go", "/pad/decathlon")
    for _ in range(3):
        await ada.tap("more", "players")
    await ada.reconnect()
    await ada.tap("send", name4="Eve", **HURDLES)
    await ada.tap("key", "6"), await ada.tap("key", "5"), await ada.reconnect()
    assert re.search("Eve 0 .*Ada rolls 6 5 4 3 2", await key_in(ada, "432"))

    await ada.tap("go", f"{ada.path}/correct"), await ada.sees("Ada rolls")
    await ada.tap("send", "#0"), await ada.tap("key", "1"), await ada.reconnect()
    await ada.sees("^Correction")
    assert "Ada rolls 1 1 1 1 2" in await key_in(ada, "1112", "send")

    await ada.creates("galilee", "Ada")
    await ada.tap("go", f"{ada.path}/chat"), await ada.tap("mute"), await ada.reconnect()
    assert "The chat is muted" in ada.text


async def test_a_heros_dice_outlast_the_masters_moves_and_a_lost_line(site):
    ada, bo, _cy = await scene(site)
    await bo.tap("plan", "roll 4d6 + 1d8 + 1d10")
    seen = dict(bo.screen)
    await ada.tap("note", **{"note.note": "it rains"}), await ada.tap("foe", **{"foe.foe": "Rat"})
    await bo.sees("Rat")
    assert bo.screen["revision"] == seen["revision"]
    await bo.reconnect(), await bo.tap("play", "roll")
    assert str(game_of(site).history[-1].move) == "roll 4d6 + 1d8 + 1d10"


async def test_a_tap_that_crosses_a_move_goes_through_or_says_why_not(site):
    ada, bo, cy = await scene(site)
    stale = ada.screen["revision"], bo.screen["revision"]
    await bo.tap("play", "pass"), await ada.sees("Bo passes")
    ada.screen["revision"], bo.screen["revision"] = stale
    await ada.tap("die", **{"die.hero": "Cy", "die.change": "+1d10"})
    assert game_of(site).pools["Cy"] == "6d6 + 1d10" and not ada.screen["refused"]
    assert "It is Cy's turn" in await bo.tap("play", "pass") and bo.screen["refused"]
    await ada.tap("end")
    assert "can go in the next" in await cy.tap("note", **{"note.note": "wait"})


async def test_at_the_referee_too_a_note_and_a_throw_can_cross(open_referee):
    referee, like = open_referee(), dicebox.new("sixes", ["Bo", "Cy"])
    ada = await Person(referee, "ada").enters(says.Create(like, AllowedAids(), master="Ada"))
    bo, _cy = [await Person(referee, n).enters(says.Join(ada.code, n)) for n in ("Bo", "Cy")]

    def late(person, move):
        return person.asks(says.PlayMove(ada.code, 0, move, None))

    assert [await late(ada, "note: rain"), await late(bo, "pass")] == [None, None]
    assert await late(ada, "foe Rat 2") is None and "moved on" in await late(bo, "roll")


async def test_a_correction_keeps_to_its_throw_and_undo_takes_back_only_the_correction(site):
    ada, bo, cy = await scene(site, **{"allow-typed_dice": "on"})
    for hero in (bo, cy):
        await hero.tap("way", "faces")
    await bo.tap("play", "roll"), await key_in(bo, "111122")
    await ada.tap("go", f"{ada.path}/correct"), await ada.sees("Bo rolls")
    assert "Bo rolls 1 1 1 1 2 2" in await ada.tap("send", "#0")
    await cy.tap("play", "roll"), await key_in(cy, "333333")
    await key_in(ada, "111125", "send")
    assert [made.dice for made in game_of(site).history] == [(1, 1, 1, 1, 2, 5), (3,) * 6]
    await site.start(port=int(site.home.rpartition(":")[2]))
    await ada.reconnect(), await ada.tap("undo")
    assert [made.dice for made in game_of(site).history] == [(1, 1, 1, 1, 2, 2), (3,) * 6]


async def test_half_keyed_faces_outlast_a_correction_and_an_undo_of_the_masters(site):
    ada, bo, cy = await scene(site, **{"allow-typed_dice": "on"})
    for hero in (bo, cy):
        await hero.tap("way", "faces")
    await bo.tap("play", "roll"), await key_in(bo, "111122")
    await cy.sees("Your turn"), await cy.tap("play", "roll")
    await cy.tap("key", "3"), await cy.tap("key", "4")
    await ada.tap("go", f"{ada.path}/correct"), await ada.sees("Bo rolls")
    await ada.tap("send", "#0"), await key_in(ada, "111125", "send")
    await ada.tap("foe", **{"foe.foe": "Rat"}), await ada.sees("Rat"), await ada.tap("undo")
    await ada.tap("note", **{"note.note": "dusk"}), await cy.sees("dusk")
    await key_in(cy, "5555")
    assert game_of(site).history[-1].dice == (3, 4, 5, 5, 5, 5)


async def test_three_quick_undos_are_three(site):
    ada, bo, cy = await scene(site)
    for hero in (bo, cy, bo, cy):
        await hero.sees("Your turn"), await hero.tap("play", "pass")
    await ada.sees("Round 3")
    seen = ada.screen["revision"]
    for _ in range(3):
        ada.screen["revision"] = seen
        await ada.tap("undo")
    assert len(game_of(site).history) == 1


async def test_the_recap_follows_the_evening_and_can_be_kept(site):
    ada, bo, cy = await scene(site)
    await bo.tap("play", "pass"), await cy.sees("Scene 1 · Round 1")
    await bo.tap("go", f"{bo.path}/review"), await bo.sees("Bo passes")
    await cy.tap("play", "pass"), await bo.sees("Cy passes")
    await ada.tap("go", f"{ada.path}/next"), await ada.tap("send")
    await ada.sees("Scene 2 · Round 1"), await ada.tap("note", **{"note.note": "dawn"})
    await bo.sees("Scene 2 · Round 1 “dawn”"), await bo.tap("download")
    assert re.search("# .*Recap of the evening.*Cy passes.*dawn", await bo.fetched(), re.DOTALL)


async def link_of(phone):
    await phone.tap("go", f"{phone.path}/share")
    return html.unescape(re.search("http[^<]*/g#[^<]*", phone.screen["html"])[0])


async def test_a_solo_game_is_raced_resumed_and_answered(site):
    ada, bo = await (await site.start()).phone().named("Ada"), await site.phone().named("Bo")
    await ada.tap("go", "/new/decathlon"), await ada.tap("fewer", "players")
    await ada.tap("send", **HURDLES, duplicate="#"), await play_out(ada)
    link = await link_of(ada)
    assert "who can race it" in ada.text
    await ada.tap("go", "/"), await ada.sees("1 finished")
    assert "Race it" not in (await ada.open(link)).text
    await bo.open(link), await bo.tap("race"), await bo.tap("play", "roll")
    assert "Bo rolls" in (await bo.open(link)).text and bo.path == "/own/1"
    await play_out(bo)
    reply = await link_of(bo)
    assert "Send it back to Ada" in bo.text
    for _ in range(2):
        await ada.open(reply), await ada.sees(r"You \d+ Bo \d+")
        assert ada.path == "/own/1" and "dx-over" in ada.screen["html"]
        assert "Undo" not in ada.text
    assert "Race against Bo" in await ada.tap("go", "/")


async def test_a_download_has_a_name_of_its_own_and_opens_again(site):
    ada = await (await site.start()).phone().named("Zoé <b>")
    await ada.tap("go", "/pad/decathlon"), await ada.tap("send", **HURDLES)
    await key_in(ada, "66655"), await ada.tap("download")
    assert re.search(r"/decathlon-zoe-b-player-2-[\d-]{17}\.json$", ada.last("download"))
    file = {"data": await ada.fetched(), "headers": {"Origin": site.home}}
    async with ada.http.post(f"{site.home}/import", **file) as reply:
        await ada.tap("go", await reply.text())
    assert "rolls 6 6 6 5 5" in await ada.tap("carry-on") and ada.path == "/own/2"
    async with ada.http.get(f"{site.home}/file/guess/a.json") as reply:
        assert reply.status == 404


async def test_where_only_links_let_in_a_game_is_shared_by_its_code(site):
    await site.start(by_link=True)
    like = dicebox.new("decathlon", ["Ada", "Bo"], events=["hurdles"], order="seats")
    ada = await Person(site.referee, "ada").enters(says.Create(like, AllowedAids(typed_dice=True)))
    bo = await site.guest(ada.view.link)
    await ada.plays("mark 20"), await bo.sees("Your turn"), await play_out(bo)
    assert "/g#" not in await bo.tap("go", f"{bo.path}/share")
    assert dicebox.loads(bo.text).over


async def test_a_daily_game_left_overnight_says_so_and_keeps_its_link(site, monkeypatch):
    ada, day = await (await site.start()).phone().named("Ada"), daily_game.today()
    assert str(day) in await ada.tap("go", "/daily")
    await ada.tap("play", "roll")
    assert 0 < ada.screen["wait"] <= 86_402_000
    for module in ("training.daily_game", "web.screens.own", "web.screens.home"):
        monkeypatch.setattr(f"dicebox.{module}.today", lambda: day + datetime.timedelta(1))
    assert f"the dice of {day}. Today has new ones" in await ada.tap("step")
    assert "Yesterday's Decathlon" in await ada.tap("go", "/")
    assert f'href="/daily/{day}"' in ada.screen["html"]


@pytest.mark.parametrize(
    ("kind", "fields", "said"),
    [
        ("galilee", {"choose_left": "#1"}, "Rule: dicebox's house rule: choose the left die."),
        ("decathlon", HURDLES, "Events: 110 metre hurdles."),
    ],
)
async def test_an_invitation_says_what_will_be_played(site, kind, fields, said):
    ada = await (await site.start()).phone().named("Ada")
    assert said in (await site.phone().open(await ada.creates(kind, "Ada", **fields))).text


def test_a_long_sheet_is_whole_between_its_codes():
    game = dicebox.new("sixes", ["Kai"], seed=1)
    for _ in range(500):
        game = game.play("pass")
    entry, codes = OwnEntry.of(game), set()
    for move in ["note: far", "roll 2", "pass", "join Mo", "pass", "pass", "pass"] + ["pass"] * 5:
        entry, game = entry.after(game, game.play(move)), game.play(move)
        codes.add(entry.code)
        assert entry.game() == game
    assert len(codes) == 3


async def test_those_who_wait_share_a_drawing_only_where_it_is_the_same(site, monkeypatch):
    ada = await (await site.start()).phone().named("Ada")
    await ada.tap("go", "/new/decathlon"), await ada.tap("more", "players")
    await ada.tap("send", **HURDLES, **{"allow-undo": "on", "allow-typed_dice": "on"})
    bo, cy = [await site.guest(site.home + ada.path, name) for name in ("Bo", "Cy")]
    (
        await bo.tap("go", f"{bo.path}/chat"),
        await bo.tap("say", text="hi"),
        await bo.tap("go", cy.path),
    )
    for mover, move in [(ada, "roll"), (ada, "keep"), (bo, "roll"), (bo, "keep")]:
        await mover.sees("Your turn"), await mover.tap("play", move)
        shared = [(await page.tap("close"), page.screen["html"]) for page in (ada, bo, cy)]
        with monkeypatch.context() as patch:
            patch.setattr(Table, "_once", lambda self, part, draw: draw())
            assert [(await p.tap("close"), p.screen["html"]) for p in (ada, bo, cy)] == shared


def test_a_folder_that_another_account_unpacked_names_its_file(tmp_path, monkeypatch):
    (tmp_path / "host_key").touch()
    monkeypatch.setattr("os.access", lambda path, _mode: path.name != "host_key")
    with pytest.raises(dicebox.SaveError, match="host_key: permission denied"):
        DataFolder(tmp_path).held().__enter__()


async def test_a_full_disk_is_named_with_its_file(open_referee, monkeypatch, caplog):
    def fail(*_arguments, **_options):
        raise sqlite3.OperationalError("disk I/O error")

    ada = Person(open_referee(), "ada")
    monkeypatch.setattr("dicebox.tables.folders.StorageUsage.claim", fail)
    monkeypatch.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=0))
    assert await ada.asks(says.Create(dicebox.new("sixes", ["Ada"]), AllowedAids()))
    assert "tables.sqlite: the disk is full" in caplog.text


async def test_a_browsers_notes_of_format_1_open(site, data):
    ada, game = await (await site.start()).phone().named("Ada"), dicebox.new("sixes", ["Kai"])
    entry = {"kind": "sixes", "players": ["Kai"], "over": False, "code": dicebox.share(game)}
    [file] = data.glob("players/*/browser.json")
    file.write_text(json.dumps({"format": 1, "name": "Ada", "games": {"1": entry}, "begun": 1}))
    await ada.open("/own/1")
    assert (
        "Kai passes" in await ada.tap("play", "pass")
        and json.loads(file.read_text())["format"] == 2
    )
