"""The page's screens and taps, through its socket. tests/browser has them in Chromium."""

import re
from pathlib import Path

import aiohttp
import pytest

import dicebox
from dicebox.analysis.bots import casual
from dicebox.training.daily_game import daily, streak_text, today
from tests.server.hosting import Hosted, until
from tests.server.phones import Phone, page_of

MANUAL = Path(__file__).parents[2] / "docs" / "formats.md"
HURDLES = {"events-hurdles": "on", "order": "seats"}
REAL_DICE = {"allow-typed_dice": "on"}
RUN = dicebox.autoplay(
    dicebox.new("decathlon", ["Bo"], duplicate=True, events=["hurdles"], seed=4), "expert"
)


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    quick = "--move-gap-ms", "0", "--bot-pause-ms", "0", "--taps-per-second", "1000"
    with Hosted(tmp_path_factory.mktemp("page") / "data", "--web", "0", *quick) as server:
        yield server
    assert "Traceback" not in server.errors.read_text() + (server.data / "server.log").read_text()


@pytest.fixture
async def phone(hosted):
    phones = []

    def make(language="en"):
        phones.append(Phone(page_of(hosted), language))
        return phones[-1]

    yield make
    for each in phones:
        await each.close()


async def seated(phone, kind="decathlon", **fields):
    ada = await phone().named("Ada")
    bo = await phone("fr").open(await ada.creates(kind, "Ada", **fields))
    await bo.tap("sit", name="Bo")
    await ada.sees("Your turn|to play")
    return ada, bo


async def play_out(*phones):
    while "dx-over" not in phones[0].screen["html"]:
        for each in phones:
            await each.tap("play", each.moves[-1]) if each.moves else await each.tap("step")


async def test_two_languages_play_a_game_at_one_table_and_go_on_to_a_rematch(phone):
    ada, bo = await seated(phone, **HURDLES)
    await play_out(ada, bo)
    await ada.sees(r"wins?!")
    await bo.sees(r"gagne")
    first = ada.path
    await ada.tap("rematch")
    await bo.sees("Accepter la revanche")
    await bo.tap("rematch")
    assert first == ada.path == bo.path and "dx-over" not in bo.screen["html"]


async def test_a_game_master_directs_an_evening_from_a_phone(phone):
    ada = await phone().named("Ada")
    link = await ada.creates("sixes", "Hero 1", pools0="2d6+1d8", bot1="casual", **REAL_DICE)
    bo = await phone().open(link)
    await bo.tap("sit", name="Bo")
    await ada.sees("Bo to play")
    assert "roll" not in ada.moves and "end" not in bo.moves
    assert "the game master changes a pool" in await bo.tap("plan", "roll 24")
    await ada.tap("sit-out", **{"sit-out.hero": "Robo"})
    await bo.sees("Robo sits out")
    await bo.tap("play", "roll", note="listens")
    await ada.sees("Bo rolls")
    (
        await ada.tap("go", f"{link.removeprefix(ada.home)}/correct"),
        await ada.sees("^Correct a throw .* rolls"),
    )
    await ada.tap("send"), await key_in(ada, "518", "send")
    await bo.sees("brings the complication")
    await ada.tap("end"), await ada.tap("next"), await ada.tap("send")
    await bo.sees("Scene 2 begins")
    assert bo.home + bo.path == link
    await bo.tap("play", "pass")
    await bo.tap("go", f"{bo.path}/review")
    await bo.sees("Scene 1 · Round 1.*“listens”.*Scene 2 · Round 1")


async def test_the_totals_count_the_event_under_way_as_the_sheet_does(phone):
    ada, bo = await seated(phone, **HURDLES, **REAL_DICE)
    await ada.tap("way", "marks")
    await key_in(ada, "23")
    await bo.sees(r"Ada 23 Bo 0 .* Total 23 0")


async def test_each_players_review_speaks_of_them(phone):
    ada, bo = await seated(phone, **HURDLES)
    await play_out(ada, bo)
    await bo.sees("gagne")
    for reader, name in ((ada, "Ada"), (bo, "Bo")):
        await reader.tap("go", f"{reader.path}/review")
        await reader.sees("Luck|Hasard")
        assert name in re.findall('dx-paragraph">([^<]*)', reader.screen["html"])[2]


async def test_the_tables_that_wait_for_a_person_come_first(phone):
    ada, _bo = await seated(phone, **HURDLES)
    await ada.creates("galilee", "Ada")
    assert re.search("Decathlon .... Your turn! .* Galilée .... 1 open", await ada.tap("go", "/"))


async def key_in(phone, keys, then="typed"):
    for key in keys:
        await phone.tap("key", key)
    return await phone.tap(then)


async def downloaded(phone):
    await phone.tap("download")
    return dicebox.loads(await phone.fetched())


async def test_one_phone_keeps_the_score_of_two_by_faces_and_by_marks(phone):
    ada = await phone().named("Ada")
    await ada.tap("go", "/pad/decathlon")
    await ada.tap("send", name0="Ada", name1="Bo", **HURDLES)
    for key in ("1", "erase", "7"):
        await ada.tap("key", key)
    assert "Ada rolls 6 5 4 3 2" in await key_in(ada, "65432")
    await ada.tap("play", "keep")
    await ada.tap("way", "marks")
    await ada.open(ada.path)
    assert "dx-refused" not in ada.screen["html"]
    await key_in(ada, "31")
    assert "dx-refused" in ada.screen["html"]
    await ada.tap("key", "erase"), await ada.tap("key", "erase")
    assert "Bo wins!" in await key_in(ada, "21")
    assert (await downloaded(ada)).scores == {"Ada": 20, "Bo": 21}


async def test_a_second_window_cannot_write_over_the_first(phone):
    ada = await phone().named("Ada")
    await ada.tap("go", "/pad/decathlon")
    await ada.tap("send", name0="Ada", name1="Bo", **HURDLES)
    twin = await twin_of(ada, phone).open(ada.path)
    await key_in(ada, "66666")
    said = await key_in(twin, "11111")
    assert "another window" in said and "Ada rolls 6 6 6 6 6" in said


async def test_the_daily_game_is_one_try_with_a_streak_and_a_ranking(phone):
    ada = await phone().named("Ada")
    await ada.tap("go", "/daily")
    game = daily("Ada")
    await ada.tap("download")
    assert not any(message["download"] for message in ada.heard)
    while not game.over:
        move = casual(game)
        await ada.tap("play", move)
        game = game.play(move)
    total = game.scores["Ada"]
    await ada.sees(f"{total} points, .* {streak_text(1)}")
    assert (await downloaded(ada)).history == game.history
    assert f"1 Ada {total}" in await ada.tap("go", f"{ada.path}/ranking")
    assert f"Finished with {total} · {streak_text(1)}" in await ada.tap("go", "/")
    await ada.tap("go", "/name")
    await ada.tap("name", name="Eve")
    await ada.tap("go", "/daily")
    assert ada.moves == []


async def test_a_share_code_is_replayed_or_raced(phone):
    solo = dicebox.new("decathlon", ["Bo"], duplicate=True, events=["hurdles"], seed=5)
    run = solo.play("roll").play("roll").play("keep")
    ada = await phone().open(f"/g#{dicebox.share(run)}")
    assert str(run.scores["Bo"]) not in ada.text
    await ada.tap("race", name="Ada")
    assert dicebox.tell(run.rewind(1)).replace("Bo", "Ada") in await ada.tap("play", "roll")
    await ada.tap("play", "roll"), await ada.tap("play", "keep")
    await ada.sees("You tie with Bo")

    await ada.open(f"/g#{dicebox.share(run)}/replay")
    assert dicebox.tell(run.rewind(2)) in await ada.tap("replay", 2)
    await ada.open(f"/g#{dicebox.share(run)[:-4]}")
    assert 'role="alert"' in ada.screen["html"]


async def test_a_browsers_file_in_format_1_opens(phone, hosted):
    before = set(hosted.data.glob("players/*/**/browser.json"))
    ada = await phone().named("Ada")
    [file] = set(hosted.data.glob("players/*/**/browser.json")) - before
    file.write_text(re.search("```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1])
    await ada.open("/own/1")
    assert "Ada rolls 6 5 4 3 2" in ada.text


async def test_a_typo_from_two_turns_back_is_mended_from_the_log_and_redone(phone):
    ada = await phone().named("Ada")
    await ada.tap("go", "/pad/decathlon")
    await ada.tap("send", name1="Bo", **{"events-discus": "on", "order": "seats"})
    sheet = ada.path
    for faces, keep in [("66231", "keep 6 6"), ("44111", "keep 4 4"), ("21111", "keep 2")]:
        await key_in(ada, faces), await ada.tap("play", keep), await ada.tap("play", "stop")
    await ada.tap("go", f"{sheet}/log"), await ada.sees("Log .* Ada rolls 6 6 2 3 1")
    await ada.tap("go", f"{sheet}/correct"), await ada.sees("^Correct a throw .* rolls")
    assert "Ada rolls 6 6 2 3 1" in await ada.tap("send", "#0")
    assert "can no longer stand" in await key_in(ada, "64231", "send")
    assert "Play this again" in await ada.tap("send")
    option = re.search('value="([^"]*)"><bdi>Keep 4 6', ada.screen["html"])[1]
    assert "Corrected" in await ada.tap("send", option) and ada.path == sheet
    assert "Ada 10 Bo 8" in ada.text
    assert "Ada 12 Bo 8" in await ada.tap("undo") and "Ada 10 Bo 8" in await ada.tap("redo")


async def test_with_real_dice_a_player_corrects_their_own_mark_also_after_the_end(phone):
    ada, bo = await seated(phone, **HURDLES, **REAL_DICE)
    for player, mark in ((ada, "23"), (bo, "12")):
        await player.sees("Your turn|À vous")
        await player.tap("way", "marks"), await key_in(player, mark)
    await bo.tap("go", f"{bo.path}/correct"), await until(lambda: "dx-menu" in bo.screen["html"])
    assert bo.screen["html"].count('data-do="send"') == 1
    await bo.tap("send"), await key_in(bo, "24", "send")
    await ada.sees("Bo wins!.*A throw was corrected")
    (
        await ada.tap("go", "/past"),
        await ada.sees(r"^Past games Finished games [^,]*Bo 24, Ada 23 Open a file$"),
    )


async def test_a_decided_game_against_a_bot_is_finished_quickly(phone):
    ada = await phone().named("Ada")
    await ada.creates("decathlon", "Ada", bot1="casual", scores0="90", **HURDLES)
    assert "gets no grade" in await ada.tap("go", f"{ada.path}/finish")
    await ada.tap("send"), await ada.sees("Ada wins!")


# What is kept.


def twin_of(person, phone):
    twin = phone()
    twin.http.cookie_jar.update_cookies({c.key: c.value for c in person.http.cookie_jar})
    return twin


def paths(phone, first):
    return re.findall(f'href="(/{first}/[^"]*)"', phone.screen["html"])


async def with_folder(phone, hosted):
    before = set(hosted.data.glob("players/*"))
    ada = await phone().named("Ada")
    [folder] = set(hosted.data.glob("players/*")) - before
    return ada, folder


async def fill_in_a_sheet(phone, mark):
    await phone.tap("go", "/pad/decathlon")
    await phone.tap("send", name0="Ada", name1="Bo", **HURDLES)
    await phone.tap("way", "marks")
    await key_in(phone, str(mark))
    await key_in(phone, "9")


async def test_past_games_outlast_the_sheets_and_open(phone):
    ada = await phone().named("Ada")
    for mark in range(10, 23):
        await fill_in_a_sheet(ada, mark)
    assert "Past games 13 finished" in await ada.tap("go", "/")
    listed = await ada.tap("go", "/past")
    assert re.search(rf"Decathlon {today()} \d\d:\d\d Ada 22, Bo 9 .* Ada 10, Bo 9 Open", listed)
    assert "Ada wins!" in await ada.tap("go", paths(ada, "game")[-1])
    assert (await downloaded(ada)).scores == {"Ada": 10, "Bo": 9}
    await ada.tap("delete")
    assert ada.path == "/past" and len(paths(ada, "game")) == 12


async def test_a_tables_game_is_listed_for_one_who_was_away_at_its_end(phone):
    ada, bo = await seated(phone, **HURDLES)
    await bo.tap("seats"), await bo.tap("send")
    await bo.hang_up()
    await play_out(ada)
    await (await bo.open("/past")).sees(r"Parties terminées 5 Décathlon .* \d+, \w+ \d+")


async def test_a_game_left_at_a_table_is_carried_on_against_its_bot(phone):
    ada = await phone().named("Ada")
    await ada.creates("decathlon", "Ada", bot1="expert", **HURDLES)
    await ada.tap("play", "roll")
    await ada.tap("leave"), await ada.tap("send")
    await ada.sees("1 unfinished")
    assert "Ada, Robo" in await ada.tap("go", "/past")
    await ada.tap("go", paths(ada, "saved")[0])
    await ada.tap("carry-on")
    await play_out(ada)
    assert "Past games 1 finished" in await ada.tap("go", "/") and "unfinished" not in ada.text


@pytest.mark.parametrize("file", ["browser.json", "daily.json", "rivals.json"])
async def test_a_file_that_is_set_aside_is_named_on_the_page_and_in_the_log(phone, hosted, file):
    ada, folder = await with_folder(phone, hosted)
    (folder / file).write_text("{")
    await ada.open("/")
    if file == "rivals.json":
        await ada.tap("go", f"/g#{dicebox.share(RUN)}"), await ada.tap("race")
    aside = (await ada.sees(rf"{file}.* It was set aside as (\S+json)"))[1]
    assert (folder / aside).read_text() == "{"
    assert re.search(f"{folder.name}.*{aside}", (hosted.data / "server.log").read_text())


@pytest.mark.parametrize(
    ("damage", "kept"),
    [
        (lambda text: text.replace("decathlon", "decathlin", 1), ["11", "12"]),
        (lambda text: text[:-5], ["11", "12"]),
        (lambda text: text.replace("dbx1n", "dbx1n1", 1), ["12"]),
    ],
    ids=["a kind", "the end", "a code"],
)
async def test_damage_to_a_browsers_file_costs_no_sound_sheet(phone, hosted, damage, kept):
    ada, folder = await with_folder(phone, hosted)
    await fill_in_a_sheet(ada, 11), await fill_in_a_sheet(ada, 12)
    (folder / "browser.json").write_text(damage((folder / "browser.json").read_text()))
    assert re.search("dicebox Ada .* set aside", (await ada.open("/")).text)
    sheets = [await ada.tap("go", path) for path in sorted(paths(ada, "own"))]
    assert [re.search(r"Ada (\d+)", sheet)[1] for sheet in sheets] == kept


async def test_another_apps_cookie_does_not_hide_ours(phone):
    ada = await phone().named("Ada")
    [cookie] = ada.http.cookie_jar
    header = {"Cookie": f'prefs={{"theme":"dark"}}; dicebox={cookie.value}'}
    async with aiohttp.ClientSession() as http, http.get(ada.home, headers=header) as response:
        assert response.cookies["dicebox"].value == cookie.value


# Races, and the day's one try.


async def play_like(phone, game):
    while not game.over:
        await phone.tap("play", move := casual(game))
        game = game.play(move)
    return game


async def test_the_loser_of_a_race_never_reads_that_they_win(phone):
    ada = await phone().open(f"/g#{dicebox.share(RUN)}")
    await ada.tap("race", name="Ada")
    for move in ("roll", "keep"):
        await ada.tap("play", move)
    game = ada.path
    await ada.tap("go", f"{game}/review"), await ada.tap("go", game)
    await ada.sees("You lose to Bo")
    await ada.tap("go", "/past"), await ada.tap("go", paths(ada, "game")[0])
    await ada.sees("You lose to Bo")
    assert not any("wins!" in str(screen) for screen in ada.heard)


async def test_a_new_name_in_another_tab_is_no_second_try(phone):
    ada = await phone().named("Ada")
    await ada.tap("go", "/daily"), await ada.tap("play", "roll")
    twin = await twin_of(ada, phone).open("/name")
    await twin.tap("name", name="Yann")
    total = (await play_like(ada, daily("Ada").play("roll"))).standing[0]
    await ada.sees(f"{total} points")
    assert not any("wins!" in str(screen) for screen in ada.heard)
    assert f"Finished with {total}" in await twin.tap("go", "/")
    assert f"Yann {total}" in await ada.tap("go", f"{ada.path}/ranking")


@pytest.mark.parametrize(("name", "hinted"), [("Una", False), ("Vic", True)])
async def test_a_race_on_todays_dice_is_the_days_try(phone, name, hinted):
    link = f"/g#{dicebox.share(dicebox.autoplay(daily('Bo'), 'expert'))}"
    ada = await phone().open(link)
    await ada.tap("race", name=name), await ada.tap("play", "roll")
    if hinted:
        await ada.tap("hint")
    total = (await play_like(ada, daily(name).play("roll"))).standing[0]
    await ada.tap("go", "/daily")
    await ada.sees(f"{total} points")
    assert ("not ranked" in ada.text) == hinted
    assert (name in await ada.tap("go", f"{ada.path}/ranking")) != hinted
