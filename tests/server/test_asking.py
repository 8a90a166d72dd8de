"""Asking a table: to come in, or for a seat."""

import pytest

import dicebox
from dicebox.profile import Folder, Profile
from dicebox.saves.aids import had_stand_in
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.views import LET_IN, NEVER, NO, AllowedAids
from tests.server.hosting import until
from tests.server.seating import Person, creator, finish, pair


async def knocking(referee, table, player="cy", name="Cy", **how):
    person = Person(referee, player)
    assert await person.asks(says.Join(table.code, name, **how)) is None
    return person


@pytest.mark.parametrize("grant", [LET_IN, NO, NEVER])
async def test_a_bare_code_only_lets_one_ask_once_the_table_has_begun(open_referee, grant):
    ada, bo = await pair(referee := open_referee())
    await ada.asks(says.Say(ada.code, "a secret"))
    cy = await knocking(referee, ada)
    assert not cy.tables.views and referee.entrance.look_up(cy.viewer, ada.code).table is None
    assert b"secret" not in cy.heard and ada.link.encode() not in cy.heard
    assert wording.ask_line(ada.view, *ada.view.asks) == "Cy asks to come in." and not bo.view.asks
    answer = says.AnswerAsk(ada.code, ada.view.asks[0].handle, LET_IN)
    assert "only the table's creator" in await bo.asks(answer)
    assert await ada.answers(grant) is None and not ada.view.asks
    assert (b"secret" in cy.heard) == (grant == LET_IN) and b"Answered" in cy.heard
    refusal = await (again := Person(open_referee(), "cy")).asks(says.Join(ada.code, "Cy"))
    assert (bool(again.tables.views), bool(refusal)) == (grant == LET_IN, grant == NEVER)


async def test_a_listed_table_needs_no_asking(open_referee):
    ada, _bo = await pair(referee := open_referee())
    await ada.asks(says.SetListed(ada.code, True))
    assert (await knocking(referee, ada)).tables.views and not ada.view.asks


async def test_asking_counts_as_a_guess(open_referee):
    ada, _bo = await pair(referee := open_referee(wrong_codes_per_minute=2))
    refusals = [await Person(referee, f"p{n}").asks(says.Join(ada.code, "P")) for n in range(3)]
    assert refusals == [None, None, "too many wrong codes: wait a minute"]


async def test_the_creators_seat_is_given_without_her_role_and_taken_back(open_referee, tmp_path):
    ada, bo = await pair(referee := open_referee())
    await ada.plays()
    referee.depart(ada.viewer)
    phone = await knocking(referee, ada, "phone", "ada")
    referee.depart(phone.viewer)  # as when it goes back to the chat app
    assert wording.ask_line(bo.view, *bo.view.asks) == "ada asks for the seat of Ada."
    assert await bo.answers(0) is None
    later = open_referee()
    phone = await Person(later, "phone").enters(says.Follow(ada.code))
    assert phone.view.my_turn and not phone.view.i_created and await phone.plays("keep") is None
    ada = await Person(later, "ada").enters(says.Follow(ada.code))
    assert ada.view.lent and ada.view.i_created and not ada.view.my_turn
    assert await ada.asks(says.TakeBack(ada.code)) is None
    assert ada.view.my_turn and await phone.plays() == "you are only watching this table"
    assert await phone.asks(says.TakeBack(ada.code)) == "you have no seat to take back"
    await finish(ada, await Person(later, "bo").enters(says.Follow(ada.code)))
    await later.keeper.courier.go_round()
    for player in ("ada", "phone"):
        own = Profile(Folder(tmp_path / "players" / player))
        assert len(own.finished_games()) == 1 and not own.bests()


async def test_the_seat_of_one_who_is_back_is_not_given(open_referee):
    ada, bo = await pair(referee := open_referee())
    referee.depart(bo.viewer)
    await knocking(referee, ada, name="Bo")
    Person(referee, "bo")
    assert await ada.answers(1) == "that seat is not free any more"


async def test_a_bots_seat_takes_the_name_of_who_asks(open_referee):
    like = dicebox.new("galilee", ["Robo", "Ada"], bots={"Robo": "casual"}, order="seats")
    ada = await Person(referee := open_referee(), "ada").enters(says.Create(like, AllowedAids()))
    await until(lambda: ada.view.my_turn)
    cy = await Person(referee, "cy").enters(says.Join(ada.link, "Cy", seat=0))
    assert cy.view.asked and await ada.answers(0) is None
    assert (cy.view.mine, cy.game.players, cy.game.bots) == (0, ("Cy", "Ada"), {})
    assert had_stand_in(cy.game, "Cy") and cy.game == ada.game and cy.game.history
    assert open_referee().tables == referee.tables


async def test_a_hero_added_in_mid_scene_keeps_their_name(open_referee):
    ada, _bo = await pair(referee := open_referee(bot_pause_ms=3_600_000), "sixes")
    await ada.plays("join Mo")
    cy = await Person(referee, "cy").enters(says.Join(ada.link, "Cy", seat=2))
    assert await ada.answers(2) is None
    assert (cy.view.me.name, cy.game.bots) == ("Mo", {})


async def test_anyone_seated_starts_while_the_creator_is_away(open_referee):
    ada = await creator(referee := open_referee(), players=("Ada", "Bo", "Friend"))
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
    referee.depart(ada.viewer)
    assert await bo.asks(says.Fill(bo.code, "casual")) is None
    assert await bo.asks(says.HandOver(bo.code, 0, "casual")) is None
    await finish(bo)
