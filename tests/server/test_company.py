"""Invitations, chat, the lobby and the day's ranking, at the referee."""

from datetime import timedelta

import pytest

import dicebox
from dicebox.tables import protocol as says
from dicebox.tables.client import EVERYONE
from dicebox.tables.codes import pasted_code
from dicebox.tables.views import AllowedAids
from dicebox.training import daily_game
from tests.server.seating import Person, creator, finish, pair


def said(person):
    return [(line.name, line.seat, line.text) for line in person.tables.chat.shown(person.code)]


async def test_a_player_who_is_named_and_here_is_invited(open_referee):
    referee = open_referee()
    here = {player: Person(referee, player) for player in ("bo", "cy", "twin", "friend")}
    await here["twin"].asks(says.Introduce("cy"))
    ada = await creator(referee, players=["Ada", "BO", "Cy", "Friend"])
    [invitation] = here.pop("bo").tables.lobby.listed
    assert (invitation.code, invitation.invited_by) == (ada.code, "Ada")
    assert not any(ada.code.encode() in person.heard for person in here.values())
    assert (await here["friend"].enters(says.Join(ada.code, "Di"))).view.mine == 2
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bob"))
    assert bo.view.mine == 1 and not bo.tables.lobby.listed


async def test_chat_survives_a_restart_within_the_quota(open_referee, tmp_path):
    ada, bo = await pair(open_referee(chats_per_minute=100))
    before = int((tmp_path / "usage").read_bytes())
    for number in range(52):
        await ada.asks(says.Say(ada.code, f"é{number}"))
    used = int((tmp_path / "usage").read_bytes())
    back = await Person(open_referee(space=used), "bo").enters(says.Follow(ada.code))
    assert said(back) == said(bo) == [("Ada", 0, f"é{number}") for number in range(2, 52)]
    assert int((tmp_path / "usage").read_bytes()) == used > before
    assert await back.asks(says.Say(ada.code, "longer than any")) == "the server's storage is full"
    for player in ("ada", "bo"):
        await Person(back.referee, player).asks(says.Leave(ada.code))
    assert int((tmp_path / "usage").read_bytes()) == 0


async def test_undo_is_offered_just_when_it_would_be_granted(open_referee):
    ada, bo = await pair(open_referee(), "sixes", undo=True)
    assert not ada.view.can_undo
    await ada.plays("pass")
    assert (ada.view.can_undo, bo.view.can_undo) == (True, False)
    await bo.plays("pass")
    assert (ada.view.can_undo, bo.view.can_undo) == (True, True)  # Ada is the game master
    await ada.plays("pass")
    assert not bo.view.can_undo


async def test_chat_reaches_the_table_and_its_watchers_and_nobody_else(open_referee):
    referee = open_referee()
    ada, bo = await pair(referee)
    stranger = Person(referee, "di")
    await ada.asks(says.Say(ada.code, "  good   luck [/] "))
    watcher = await Person(referee, "cy").enters(says.Join(ada.link, "Ada", watch=True))
    await watcher.asks(says.Say(ada.code, "not her"))
    assert said(bo) == said(watcher) == [("Ada", 0, "good luck [/]"), ("Ada", None, "not her")]
    assert (ada.tables.chat.unread[ada.code], bo.tables.chat.unread[ada.code]) == (1, 2)
    assert b"luck" not in stranger.heard and ada.code.encode() not in stranger.heard
    assert "not at table" in await stranger.asks(says.Say(ada.code, "hello"))


async def test_chat_has_limits(open_referee):
    ada, bo = await pair(open_referee(chat_length=5, chats_per_minute=2))
    refusals = [await ada.asks(says.Say(ada.code, t)) for t in ("123456", "\x1b[2J", " ", *"abc")]
    causes = ("too long (5", "control character", "empty", "None", "None", "2 messages a minute")
    assert all(cause in str(refusal) for cause, refusal in zip(causes, refusals, strict=True))
    assert await bo.asks(says.Say(ada.code, "d")) is None
    assert [text for *_, text in said(bo)] == ["a", "b", "d"]


async def test_a_mute_outlasts_a_change_of_name(open_referee):
    referee = open_referee()
    ada, bo = await pair(referee)
    cy = await Person(referee, "cy").enters(says.Join(ada.link, "Cy"))
    await cy.asks(says.Say(ada.code, "one"))
    ada.tables.chat.muted.add(ada.tables.chat.others(ada.code)[0].speaker)
    await cy.asks(says.Introduce("Di"))
    for person in (cy, bo, ada):
        await person.asks(says.Say(ada.code, "two"))
    assert [name for name, *_ in said(ada)] == ["Bo", "Ada"]
    ada.tables.chat.muted = {EVERYONE}
    assert [name for name, *_ in said(ada)] == ["Ada"]


async def test_the_lobby_shows_who_is_here_and_only_listed_tables(open_referee):
    referee = open_referee()
    ada, cy = await creator(referee, "galilee"), Person(referee, "cy")
    await cy.asks(says.Introduce("Cyrano"))
    assert (ada.tables.lobby.others, cy.tables.lobby) == (("Cyrano",), says.LobbyNews(("Ada",)))
    await ada.asks(says.SetListed(ada.code, True))
    [table] = cy.tables.lobby.listed
    assert (table.code, table.names, table.open_seats) == (ada.code, ("Ada",), 1)
    assert open_referee().tables[ada.code].listed
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
    assert "only the table's creator" in await bo.asks(says.SetListed(ada.code, False))
    assert cy.tables.lobby.listed[0].open_seats == 0
    await finish(ada, bo)
    referee.depart(bo.viewer)
    assert cy.tables.lobby == says.LobbyNews(("Ada",))


async def test_a_watcher_leaves_an_open_seat_open(open_referee):
    referee = open_referee()
    like = dicebox.new("galilee", ["Ada", "Friend"])
    ada = await Person(referee, "ada").enters(says.Create(like, AllowedAids(), listed=True))
    await Person(referee, "cy").enters(says.Join(ada.code, "Cy", watch=True))
    assert ada.view.listed and not ada.view.started and ada.view.watchers == ("Cy",)


async def test_the_days_ranking_keeps_each_players_first_total(open_referee):
    referee, today = open_referee(), daily_game.today()
    reports = [("ada", 200), ("bo", 230), ("ada", 250), ("cy", 230)]
    for player, total in reports:
        await Person(referee, player).asks(says.ReportDaily(today, player.title(), total))
    await Person(referee, "di").asks(says.ReportDaily(today - timedelta(1), "Di", 260))
    expected = ((1, "Bo", 230, False), (1, "Cy", 230, False), (3, "Ada", 200, True))
    assert Person(open_referee(), "ada").tables.ranking() == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" kq7m\n", "KQ7M"),
        ("To get your seat back, join with KQ7M-X4TP9B.", "KQ7MX4TP9B"),
        ("To come back as yourself, type KQ7M-X4TP-9BCD.", "KQ7MX4TP9BCD"),
        ("http://dice/link#KQ7M-X4TP", "KQ7MX4TP"),
        ("http://dice/t/KQ7M-nhzlntqf5hzbcqb6la", "KQ7MNHZLNTQF5HZBCQB6LA"),
        ("ssh -p 2222 host and type the code KQ7M", "KQ7M"),
        ("hello", None),
    ],
)
def test_a_code_is_found_in_a_paste(text, code):
    assert pasted_code(text) == code
