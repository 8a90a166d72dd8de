"""One person on several devices, and taking it all along."""

import asyncio
import re
from datetime import timedelta
from pathlib import Path

import aiohttp
import pytest

import dicebox
from dicebox.profile import Folder, Profile
from dicebox.profile.export import export_of, import_into
from dicebox.server.ssh.keys import player_of
from dicebox.tables import protocol as says
from dicebox.tables.referee import people
from dicebox.training.daily_game import today
from dicebox_tui.cli import run_command
from tests.server.hosting import ENTER, Player, command, connect, new_key, until
from tests.server.seating import Person, creator, finish, pair
from tests.server.test_hosting import install
from tests.server.test_page import fill_in_a_sheet
from tests.server.test_page_guards import ONLY_BY_LINK, shown_out, shows_qr_code

SAMPLES = Path(__file__).parent


async def code_of(person):
    assert await person.asks(says.OfferLink()) is None
    return person.answer.code


async def joined(referee, device, person):
    """The device's next connection."""
    assert await device.asks(says.Become(await code_of(person))) is None
    assert b"Became" in device.heard
    referee.depart(device.viewer)
    await referee.keeper.courier.go_round()
    return Person(referee, device.viewer.device)


async def test_a_device_becomes_the_person_and_brings_what_it_had(open_referee, tmp_path):
    referee = open_referee()
    phone = await creator(referee, "galilee", player="phone")
    await finish(phone, await Person(referee, "bo").enters(says.Join(phone.code, "Bo")))
    ada, _bo = await pair(referee)
    await phone.asks(says.ReportDaily(today(), "Ada", 200))
    await ada.asks(says.ReportDaily(today(), "Ada", 250))
    back = await joined(referee, phone, ada)
    assert back.tables.views.keys() == ada.tables.views.keys() == {phone.code, ada.code}
    assert ada.tables.views[phone.code].i_created
    assert ada.tables.ranking() == ((1, "Ada", 200, True),)
    assert len(Profile(Folder(tmp_path / "players/ada")).finished_games()) == 1
    assert not (tmp_path / "players/phone").exists()
    assert Person(open_referee(), "phone").viewer.player == "ada"


async def test_a_crash_in_the_middle_of_joining_loses_nothing(open_referee, tmp_path, monkeypatch):
    referee = open_referee()
    phone = await creator(referee, "galilee", player="phone")
    await finish(phone, await Person(referee, "bo").enters(says.Join(phone.code, "Bo")))
    await referee.keeper.courier.stop()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(people, "succeeded", lambda *_: 1 / 0)
        await phone.asks(says.Become(await code_of(Person(referee, "ada"))))
    await (later := open_referee()).keeper.courier.go_round()
    assert later.tables[phone.code].creator == "ada"
    assert len(Profile(Folder(tmp_path / "players/ada")).finished_games()) == 1


async def test_a_code_is_good_once_for_ten_minutes_and_is_not_guessed(open_referee, monkeypatch):
    referee = open_referee(wrong_codes_per_minute=3)
    ada, spent = Person(referee, "ada"), "this code is wrong, used or too old: ask for a new one"
    first, code = await code_of(ada), await code_of(ada)
    assert "use the code on another" in await ada.asks(says.Become(code))
    assert await (bo := Person(referee, "bo")).asks(says.WhoseCode(code.lower())) is None
    assert bo.answer == "Ada" and await bo.asks(says.Become(first)) == spent
    assert await bo.asks(says.Become(code)) is None
    assert await Person(referee, "cy").asks(says.Become(code)) == spent
    monkeypatch.setattr(people, "LINK_SECONDS", 0)
    assert await Person(referee, "cy").asks(says.Become(await code_of(ada))) == spent
    assert "wait a minute" in await Person(referee, "cy").asks(says.Become(code))


async def test_two_who_sit_in_one_game_do_not_become_one(open_referee):
    ada, bo = await pair(open_referee())
    assert "you both have a seat" in await bo.asks(says.Become(await code_of(ada)))


async def test_even_the_first_device_is_removed_and_keeps_nothing(open_referee):
    ada = await creator(referee := open_referee())
    phone = await joined(referee, Person(referee, "phone", sort="browser"), ada)
    pending = await code_of(ada)
    await phone.asks(says.ListDevices())
    lost, own = phone.answer
    assert (lost.sort, own.is_this_one) == ("key", True)
    assert "another of your devices" in await phone.asks(says.RemoveDevice(own.handle))
    assert await phone.asks(says.RemoveDevice(lost.handle)) is None and ada.viewer.dismissed
    assert "wrong, used" in await Person(referee, "ada").asks(says.Become(pending))
    later = open_referee()
    assert not Person(later, "ada").tables.views and Person(later, "phone").tables.views


async def test_a_ban_and_a_removal_hold_for_the_person(open_referee):
    ada, bo = await pair(referee := open_referee())
    await ada.asks(says.Remove(ada.code, ada.view.seats[1].handle))
    bo = await joined(referee, bo, fresh := Person(referee, "fresh"))
    assert "were removed" in await fresh.asks(says.Join(ada.link, "Bo"))
    code = await code_of(bo)
    await referee.door.ban("fresh")
    assert bo.viewer.dismissed and "banned" in await Person(referee, "x").asks(says.Become(code))
    with pytest.raises(dicebox.DiceboxError, match="banned"):
        Person(open_referee(), "bo")


async def test_two_folders_that_exceed_one_quota_stay_apart(serve, data):
    referee = (await serve(player_kb=100)).services.referee
    for player in ("ada", "bo"):
        (data / "players" / player).mkdir(parents=True)
        (data / "players" / player / "hoard.json").write_bytes(bytes(60_000))
    code = await code_of(Person(referee, "ada"))
    assert "more than your 100 kB" in await Person(referee, "bo").asks(says.Become(code))


async def test_a_released_ticket_is_its_guests_code(serve, data, monkeypatch):
    install("format_1", data, monkeypatch)
    [stored] = re.findall(
        r'"ticket": "(\w+)"', (SAMPLES / "format_1/tables.sql").read_text("utf-8")
    )
    referee = (await serve(table_days=10**6)).services.referee
    [scene] = [table for table in referee.tables.values() if table.game.kind == "sixes"]
    assert await Person(referee, "zoe").asks(says.Become(f"{scene.code}-{stored}")) is None
    assert Person(referee, "zoe").tables.views[scene.code].me.name == "Zoé"


# On their screens.


async def taken(phone, link):
    await phone.open(link)
    await phone.tap("send")
    await until(lambda: {"anew": True} in phone.heard)
    return await phone.open("/")


async def test_a_phone_and_a_terminal_are_one_person(site):
    key = new_key()
    phone = await (await site.start()).phone().named("Zoé")
    await fill_in_a_sheet(phone, 20)
    table = await phone.creates("galilee", "Zoé")
    await phone.tap("go", "/name")
    code = re.search(r"\w{4}-\w{4}", await phone.tap("link"))[0]
    ada = await Player.arrive(site.server.port, key)
    await ada.does(code + ENTER, "Are you Zoé")
    await ada.does("y", r"Zoé \(creator\) +● you")
    assert "The other device is now you" in await phone.tap("step")
    assert key.get_fingerprint() in phone.text
    assert "Ada 20" in (await command(site.server, key, "history")).stdout

    link = (await ada.does(".another" + ENTER, r"http://\S+#\S+"))[0]
    assert shows_qr_code(ada.text, link)
    tablet = await site.phone("fr").named("Moi")
    await fill_in_a_sheet(tablet, 11)
    assert "Êtes-vous Zoé" in (await tablet.open(link)).text
    await (await taken(tablet, link)).sees("Zoé .* 2 terminées")
    assert table.removeprefix(site.home) in tablet.screen["html"]
    assert "wrong, used or too old" in (await site.phone().open(link)).text


async def test_the_host_makes_a_link_for_a_lost_phone(site, capsys):
    lost = await (await site.start()).phone().named("Ada")
    await fill_in_a_sheet(lost, 20)
    await lost.hang_up()
    await asyncio.to_thread(
        run_command, ["admin", "link", "ada", "--data", str(site.server.config.data.path)]
    )
    new = await taken(site.phone(), re.search(r"http\S+", capsys.readouterr().out)[0])
    assert "1 finished" in new.text and "Your first device" in await new.tap("go", "/name")
    await lost.open("/")
    await new.tap(
        "remove", re.search('data-do="remove" data-value="(\\w+)"', new.screen["html"])[1]
    )
    assert "was removed" in await shown_out(lost) and "Ada" not in (await lost.open("/")).text


async def test_a_browser_has_the_rights_of_its_persons_key_and_no_more(site, tmp_path):
    key, keys = new_key(), tmp_path / "keys"
    keys.write_bytes(key.export_public_key())
    await site.start(by_link=True, authorized_keys=keys)
    links = [site.referee.people.link(player, "Ada").url for player in (player_of(key), "other")]
    hers, strangers = [await taken(site.phone(), link) for link in links]
    await hers.tap("name", name="Ada")
    assert ONLY_BY_LINK not in await hers.tap("go", "/new/galilee")
    assert ONLY_BY_LINK in await strangers.tap("go", "/new/galilee")
    keys.write_bytes(new_key().export_public_key())
    assert ONLY_BY_LINK in (await hers.open("/new/galilee")).text
    async with hers.http.post(f"{site.home}/import", headers={"Origin": site.home}) as reply:
        assert ONLY_BY_LINK in await reply.text()


# Taking it all along.


def at_home(home):
    own = Profile(Folder(home))
    for day in (today() - timedelta(1), today()):
        game = dicebox.autoplay(own.dailies("Ada").game(day), "casual")
        own.dailies("Ada").save(day, game), own.keeper.keep_for(["Ada"], game)
    return export_of(own.folder)[0]


async def test_an_export_goes_through_ssh_and_the_page_and_its_days_are_not_ranked(
    site, home, tmp_path
):
    await site.start()
    file, key, phone = at_home(home), new_key(), await site.phone("fr").named("Ada")
    assert (
        "New: 2 finished games" in (await command(site.server, key, "import", file.decode())).stderr
    )
    again = (await command(site.server, key, "export --all")).stdout
    for new in ("2 parties finies", "0 partie finie"):
        sent = phone.http.post(f"{site.home}/import", data=again, headers={"Origin": site.home})
        async with sent as reply:
            assert new in await reply.text()
    assert "2 jours" in await phone.tap("go", "/")
    await phone.tap("go", "/daily"), await phone.sees("Votre résultat")
    async with await connect(site.server.port, key) as connection:
        typed = await connection.run(term_type="dumb", input="ranking\rquit\r")
    assert "Nobody is ranked" in typed.stdout
    async with phone.http.get(f"{site.home}/export") as reply:
        assert "attachment" in reply.headers["Content-Disposition"]
        assert "New: 2 finished" in import_into(Folder(tmp_path / "elsewhere"), await reply.read())


@pytest.mark.parametrize(
    ("headers", "body", "refusal"),
    [
        ({}, b"{}", "another site"),
        ({"Origin": "http://other.example"}, b"{}", "another site"),
        (None, bytes(3000), "An import is 2 kB at most"),
        (None, b"", "That file cannot be opened: it is empty"),
    ],
)
async def test_the_page_refuses_a_bad_import(site, headers, body, refusal):
    phone = await (await site.start(import_kb=2)).phone().named("Ada")
    headers = {"Origin": site.home} if headers is None else headers
    async with phone.http.post(f"{site.home}/import", data=body, headers=headers) as reply:
        assert reply.status >= 400 and refusal in await reply.text()
    async with aiohttp.ClientSession() as stranger, stranger.get(f"{site.home}/export") as reply:
        assert "needs its cookie" in await reply.text()
