"""A table outlasts its games: offers, who sits where, and its standings."""

import time

import pytest
from attrs import evolve

import dicebox
from dicebox.profile import Folder, Profile
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.actions import table_actions
from dicebox.tables.referee.keeper import DAY
from dicebox.tables.views import AllowedAids
from tests.server.hosting import until
from tests.server.seating import Person, creator, finish, pair


async def company(referee, *names, league=None):
    """At a table of one event, in which each types their mark."""
    like = dicebox.new("decathlon", names, events=["hurdles"], order="seats", league=league)
    first = await Person(referee, names[0].lower()).enters(
        says.Create(like, AllowedAids(typed_dice=True))
    )
    return first, *[
        await Person(referee, n.lower()).enters(says.Join(first.code, n)) for n in names[1:]
    ]


async def marks(*made):
    for person, mark in made:
        assert await person.plays(f"mark {mark}") is None
    assert person.view.over


async def test_a_rematch_is_the_same_table_even_after_a_restart(open_referee):
    referee = open_referee()
    ada, bo = await pair(referee, "galilee")
    cy = await Person(referee, "cy").enters(says.Join(link := ada.link, "Cy"))
    await cy.asks(says.Say(cy.code, "go on"))
    assert await bo.again() == "a rematch waits for the end of the game"
    await finish(ada, bo)
    first = bo.game
    assert await bo.again() is None and cy.game == first
    assert wording.offer_line(cy.view) == "Bo offers a rematch. Waiting for Ada."
    later = open_referee()
    ada, cy = [await Person(later, n).enters(says.Join(ada.code, n)) for n in ("ada", "cy")]
    assert ada.view.is_invited and await ada.again() is None
    assert (list(later.tables), ada.link, ada.view.i_created) == ([ada.code], link, True)
    assert cy.game.players == first.players and not cy.game.history and not cy.view.me
    assert later.tables[ada.code].game.seed != first.seed and cy.tables.chat.shown(ada.code)


async def test_two_who_offer_at_once_begin_one_game(open_referee):
    ada, bo = await pair(open_referee(), "galilee")
    await finish(ada, bo)
    request = says.NextGame(ada.code, 0)
    assert [await person.asks(request) for person in (ada, bo)] == [None, None]
    assert "moved on" in await bo.asks(request) and ada.view.number == 1


async def test_an_offer_lapses_when_too_few_want_it_and_can_be_made_again(open_referee):
    ada, bo = await company(open_referee(), "Ada", "Bo")
    await marks((ada, 10), (bo, 20))
    await ada.again(), await bo.asks(says.Decline(bo.code))
    assert wording.offer_line(ada.view) == "Bo declines. There is no next game for now."
    assert ada.view.over and bo.view.mine == 1 and not bo.view.is_invited
    await bo.again(), await ada.again()
    assert ada.view.number == 1


async def test_between_games_people_sit_out_leave_and_join(open_referee):
    referee = open_referee()
    ada, bo, cy, di = await company(referee, "Ada", "Bo", "Cy", "Di")
    eve = await Person(referee, "eve").enters(says.Join(ada.link, "Eve"))
    assert await eve.again() is None and ada.view.offer is None
    await marks((ada, 10), (bo, 20), (cy, 15), (di, 12))
    await bo.again(), await ada.asks(says.Decline(ada.code)), await di.asks(says.Leave(di.code))
    await cy.again()
    assert bo.game.players == ("Eve", "Bo", "Cy") and eve.view.my_turn
    assert ada.view.i_created and not ada.view.plays and await ada.plays() == "it is Eve's turn"
    await marks((eve, 10), (bo, 20), (cy, 15))
    for person in (ada, bo, cy, eve):
        await person.again()
    assert ada.game.players == ("Eve", "Bo", "Cy", "Ada")


async def test_the_others_start_without_one_who_is_away(open_referee):
    referee = open_referee()
    ada, bo, cy = await company(referee, "Ada", "Bo", "Cy")
    await marks((ada, 10), (bo, 20), (cy, 15))
    await bo.again(), await cy.again()
    assert "only the table's creator" in await bo.asks(says.StopWaiting(bo.code))
    referee.depart(ada.viewer)
    assert table_actions(bo.tables, bo.view)["begin"].label == "Start without Ada"
    assert await bo.asks(says.StopWaiting(bo.code)) is None
    assert bo.game.players == ("Bo", "Cy") and bo.view.master.name == "Ada"


async def test_one_who_is_left_alone_gets_an_open_seat_and_no_stand_in(open_referee):
    ada, bo = await pair(open_referee(), "galilee")
    await ada.plays(), await bo.asks(says.Leave(bo.code))
    await finish(ada)
    await ada.again()
    assert not ada.view.started and not ada.game.bots


async def test_the_creator_alone_changes_the_game_and_the_others_accept(open_referee):
    ada, bo = await company(open_referee(), "Ada", "Bo")
    galilee = dicebox.new("galilee", ["Bo", "Ada"], seed="chosen")
    await ada.plays("mark 10")
    assert await ada.again(galilee) == "a rematch waits for the end of the game"
    await marks((bo, 20))
    assert "only the table's creator" in await bo.again(galilee)
    await bo.again(), await ada.again(galilee)
    assert wording.status(bo.view)[0] == "Ada offers a game of Galilée." and bo.view.is_invited
    await bo.again()
    assert (bo.game.kind, bo.view.mine) == ("galilee", 0)
    assert bo.referee.tables[bo.code].game.seed != "chosen"


async def test_a_removed_watcher_stays_out_and_the_link_changes(open_referee):
    referee = open_referee()
    ada, bo = await pair(referee, "galilee")
    cy, tv = [await Person(referee, n).enters(says.Join(ada.link, n)) for n in ("cy", "tv")]
    old, handle = ada.link, ada.view.watcher_handles[0]
    assert "only the table's creator" in await bo.asks(says.Remove(ada.code, handle))
    assert "yourself" in await ada.asks(says.Remove(ada.code, ada.view.me.handle))
    assert await ada.asks(says.Remove(ada.code, handle)) is None
    assert not cy.tables.views and tv.link == bo.link != old and old.encode() in cy.heard
    assert ada.link.encode() not in cy.heard
    await finish(ada, bo)
    await ada.again(), await bo.again()
    later = open_referee()
    assert "were removed" in await Person(later, "cy").asks(says.Join(ada.link, "Cy"))
    assert "leads to no table" in await Person(later, "new-cookie").asks(says.Join(old, "Cy"))
    assert (await Person(later, "tv").enters(says.Join(old, "TV", watch=True))).view.number == 1


async def test_leaving_is_told_once(open_referee):
    ada, bo = await pair(open_referee(), "galilee")
    await ada.plays()
    told, hear = [], ada.tables.hear

    def listen(message):
        if isinstance(message, says.TableUpdate):
            told.extend(wording.news(ada.view, message.view))
        hear(message)

    ada.tables.hear = listen
    await bo.asks(says.Leave(bo.code))
    bo.referee.depart(bo.viewer)
    assert told == ["Bo has left the table."]


async def test_sitting_down_at_a_table_that_has_filled_says_so(open_referee):
    ada, _bo = await pair(referee := open_referee(), "galilee")
    cy = await Person(referee, "cy").enters(request := says.Join(ada.link, "Cy"))
    assert cy.tables.welcome(request, cy.code) == "Every seat is taken, so you are watching."


# Standings.


async def line(person, wanted):
    await until(lambda: person.view.standings and person.view.standings.line() == wanted)


async def test_the_evenings_tally_follows_a_correction_and_ends_with_the_night(open_referee):
    referee = open_referee()
    ada, bo = await company(referee, "Ada", "Bo")
    tv = await Person(referee, "tv").enters(says.Join(ada.link, "TV", watch=True))
    await marks((ada, 10), (bo, 20))
    await ada.again(), await bo.again(), await marks((ada, 10), (bo, 20))
    await line(tv, "Games won: Bo 2, Ada 0")
    await ada.asks(says.Correct(ada.code, ada.view.version, 0, "25"))
    await line(tv, "Games won: Ada 1, Bo 1")
    referee.tables[ada.code] = evolve(referee.tables[ada.code], ended=int(time.time()) - DAY)
    await ada.again(), await bo.again()
    await until(lambda: tv.view.standings is None)


async def test_a_table_that_is_given_a_name_is_a_league(open_referee, tmp_path):
    referee = open_referee()
    ada, bo, cy = await company(referee, "Ada", "Bo", "Cy")
    await marks((ada, 10), (bo, 20), (cy, 5))
    await ada.again(), await bo.again(), await cy.asks(says.Decline(cy.code))
    assert "only the table's creator" in await bo.asks(says.NameTable(bo.code, "Mine"))
    await ada.asks(says.NameTable(ada.code, "Sundays"))
    await marks((ada, 30), (bo, 20))
    await line(cy, "Sundays: Ada 1, Bo 1, Cy 0")
    other, _ada = await company(referee, "Cy", "Ada", league="sundays")  # the next week
    await marks((other, 9), (_ada, 8))
    await line(other, "sundays: Bo 1, Cy 1, Ada 1")
    own = Profile(Folder(tmp_path / "players" / "cy"))
    own.forget(other.game)
    await other.asks(says.ReadStandings(other.code))
    assert other.view.standings.games == 2


@pytest.mark.parametrize("who", ["ada", "bo"])
async def test_a_new_name_follows_at_the_table_and_in_its_league(open_referee, who):
    people = await company(open_referee(), "Ada", "Bo", league="Sundays")
    ada, bo = people
    await marks((ada, 10), (bo, 20))
    await people[who == "bo"].asks(says.Introduce("Zed", who.title()))
    await ada.again(), await bo.again(), await marks((ada, 10), (bo, 20))
    await line(ada, "Sundays: Bo 2, Ada 0".replace(who.title(), "Zed"))


async def test_an_idle_table_is_not_read_at_the_start(open_referee):
    referee = open_referee(bot_pause_ms=3_600_000)
    idle, busy = await creator(referee), await creator(referee, players=["Di"], player="di")
    await busy.asks(says.HandOver(busy.code, 0, "casual"))
    later = open_referee()
    assert list(later.tables.in_use) == [busy.code]
    assert list(Person(later, "ada").tables.views) == [idle.code]
