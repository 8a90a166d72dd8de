"""The screens for what a person keeps: history, progress, share codes and saves."""

import csv
import os
from pathlib import Path

import dicebox
from dicebox.profile.finished import keep
from dicebox.profile.folder import Folder
from tests.tui.driving import decathlon, playing


def duel(rival, mine, theirs):
    game = decathlon("hurdles", ["Zoé", rival])
    return game.play("roll", [mine] * 5).play("keep").play("roll", [theirs] * 5).play("keep")


async def command(player, words):
    await player.burst(".", *words, "enter")


async def test_a_finished_game_is_kept_once_and_reopens_with_its_review():
    async with playing(decathlon("hurdles")) as player:
        await player.burst("enter", "enter")
        while not player.game.over:
            await player.choose()
        await player.burst("u")
        await player.choose()
        assert list(dicebox.archive()) == [player.game]
        await command(player, "history")
        assert f"Ada {player.game.scores['Ada']}" in player.text
        await player.burst("enter")
        await player.until(lambda: "Costliest mistakes" in player.text)


async def test_a_scene_reopens_with_its_recap(home):
    scene = dicebox.autoplay(dicebox.new("sixes", ["Kai"], foes={"Orc": 2}, seed=1), "casual")
    keep(Folder(home), scene, ["Kai"])
    async with playing() as player:
        await command(player, "history")
        await player.burst("enter")
        await player.until(lambda: "Recap" in player.text)
        assert "Orc" in player.text


async def test_history_is_searched_exported_and_deleted(home):
    games = [duel("Bo", 2, 3), duel("=Cy", 4, 3)]
    for game in games:
        keep(Folder(home), game, game.players)
    async with playing() as player:
        await command(player, "history")
        await player.burst("ctrl+e", "enter", "/", *"zoe bo", "enter")
        assert "Bo 15, Zoé 10" in player.text and "Cy" not in player.text
        await player.burst("delete", "y")
    [export] = Path().glob("*.csv")
    rows = csv.DictReader(export.read_text(encoding="utf-8-sig").splitlines())
    assert [dicebox.loads(row["code"]) for row in rows] == games
    assert list(dicebox.archive()) == games[1:]


async def test_progress_names_the_weakest_event_and_the_rivals(home):
    for game in [duel("Bo", 2, 3), duel("Bo", 4, 3), duel("Bo", 5, 3)]:
        keep(Folder(home), game, ["Zoé"])
    async with playing() as player:
        await command(player, "progress and")
        await player.until(lambda: "Weakest: 110 metre hurdles" in player.text)
        assert "Zoé · 3 games" in player.words and "Bo 2 0 1" in player.words


async def test_a_code_is_shown_copied_and_pasted_back():
    game = decathlon("discus").play("roll")
    async with playing(game) as player:
        await command(player, "share")
        assert dicebox.loads(player.app.clipboard) == dicebox.loads(player.text) == game
        await player.burst("escape")
        other = decathlon("javelin").play("roll")
        await player.paste(f"Try this:\n> {dicebox.share(other)}")
        assert "Replace it?" in player.words and player.game == game
        await player.burst("y")
        assert player.game == other
        await player.paste(dicebox.share(game)[:-2])
        assert "damaged" in player.words and player.game == other


async def test_a_file_dropped_on_the_game_opens():
    game = decathlon("discus").play("roll")
    dicebox.save(game, "My game.json")
    async with playing() as player:
        await player.paste(f"'{Path('My game.json').absolute()}' ")
        assert player.game == game


async def test_open_reaches_every_save_and_reads_only_those_in_view(home, monkeypatch):
    (home / "saves").mkdir(parents=True)
    for number in range(300):
        (home / "saves" / f"{number}.json").write_text("{}")
    oldest = decathlon("discus").play("roll")
    dicebox.save(oldest, home / "saves" / "oldest.json")
    os.utime(home / "saves" / "oldest.json", (0, 0))
    async with playing() as player:
        read, real = [], Folder.read
        monkeypatch.setattr(Folder, "read", lambda *given: read.append(given) or real(*given))
        await player.burst("o")
        assert 10 < len(read) < 50
        await player.burst("end", "enter")
        assert player.game == oldest
