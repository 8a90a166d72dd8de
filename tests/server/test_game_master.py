"""What the referee grants to a scene's game master, and to nobody else."""

import pytest

import dicebox
from dicebox.play.match import recap_of
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.actions import table_actions
from dicebox.tables.client import same_terms
from dicebox.tables.referee import next_game
from dicebox.tables.views import MASTER, AllowedAids
from tests.server.seating import Person

HERS_ALONE = "only the game master can do that"
SIXES = (6, 6, 1, 1)


def scene(heroes=("Bo", "Cy"), **options):
    return dicebox.new("sixes", heroes, **{"foes": {"Ogre": 2}} | options)


async def evening(referee, master="ada", fixed_pools=True, **options):
    aids, like = AllowedAids(typed_dice=True), scene(("Hero 1", "Hero 2"), **options)
    create = says.Create(like, aids, master="Ada", fixed_pools=fixed_pools)
    ada = await Person(referee, master).enters(create)
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
    return ada, bo, await Person(referee, "cy").enters(says.Join(ada.code, "Cy"))


def undo(person):
    return person.asks(says.Undo(person.code, person.view.version))


def correct(person, index, faces, dropping=0):
    return person.asks(says.Correct(person.code, person.view.version, index, faces, dropping))


def go_on(person, like):
    return person.again(like)


async def test_she_has_a_seat_and_is_no_hero(open_referee):
    referee = open_referee()
    ada, bo, _ = await evening(referee)
    assert ada.game.players == ("Bo", "Cy") and ada.view.started and not ada.view.watchers
    assert (ada.view.me.name, ada.view.i_direct, bo.view.master.name) == ("Ada", True, "Ada")
    assert await ada.plays("roll") == "it is Bo's turn"
    assert "there is a ada at this table" in await ada.plays("join ada")
    await ada.asks(says.Say(ada.code, "welcome"))
    assert wording.speaker(bo.tables.chat.shown(bo.code)[0]) == "Ada (game master)"
    assert await ada.plays("end") is None and not ada.view.my_turn
    assert open_referee().tables == referee.tables


async def test_her_place_is_asked_for_and_taken_back_and_a_hero_inherits_it(open_referee):
    referee = open_referee()
    ada, bo, _ = await evening(referee)
    referee.depart(ada.viewer)
    await (di := Person(referee, "di")).asks(says.Join(ada.code, "Ada"))
    assert await bo.answers(MASTER) is None and di.view.i_direct
    back = await Person(referee, "ada").enters(says.Follow(ada.code))
    assert await back.asks(says.TakeBack(ada.code)) is None
    assert (back.view.me.name, back.view.i_direct, di.view.me) == ("Ada", True, None)
    before = bo.view
    assert await back.asks(says.Leave(back.code)) is None
    assert bo.view.i_direct and bo.view.master is None
    told = ["Ada has left the table.", "Bo now looks after the table."]
    assert list(wording.news(before, bo.view)) == told


async def test_a_hero_writes_notes_out_of_turn_and_directs_nothing(open_referee):
    referee = open_referee()
    ada, bo, cy = await evening(referee)
    watcher = await Person(referee, "di").enters(says.Join(ada.link, "Di"))
    assert await cy.plays("note: a bell rings") is None and ada.game.turn == "Bo"
    assert "only watching" in await watcher.plays("note: boo")
    await bo.plays("roll", SIXES)
    assert {await bo.plays(move) for move in ("end", "pool Bo 24", "foe Ogre 0")} == {HERS_ALONE}
    assert await correct(bo, 1, "6666") == HERS_ALONE
    assert await bo.asks(says.FixPools(bo.code, False)) == HERS_ALONE
    assert await undo(bo) == "this table allows no undo"
    assert await go_on(bo, scene()) == "the game master sets up the next scene"


async def test_she_decides_whether_a_hero_throws_other_dice(open_referee):
    ada, bo, cy = await evening(open_referee())
    for other in ("roll 24", "roll 3d6 + 1d6*", "roll 4d6 + 1d8"):
        assert "only the game master changes a pool" in await bo.plays(other)
    assert await bo.plays("roll 4d6: jumps", (1, 1, 1, 1)) is None
    assert await ada.asks(says.FixPools(ada.code, False)) is None
    assert await cy.plays("roll 24") is None


async def test_she_takes_back_anyones_move_and_even_the_last_blow(open_referee):
    referee = open_referee()
    ada, bo, _ = await evening(referee)
    for move, dice in [("roll", SIXES), ("hit Ogre", None), ("hit Ogre", None)]:
        await bo.plays(move, dice)
    seen, before = bo.game.seed, bo.view
    assert bo.game.over and await undo(ada) is None
    assert (bo.game.foes, bo.game.effects) == ({"Ogre": 1}, 1)
    assert referee.tables[ada.code].game.seed != seen != bo.game.seed
    assert list(wording.news(before, bo.view)) == ["The game master has taken back a move."]
    assert [await undo(ada) for _ in range(3)] == [None, None, "there is no move to undo"]
    assert open_referee().tables == referee.tables


async def test_a_correction_keeps_later_moves_and_drops_none_unasked(open_referee):
    referee = open_referee()
    ada, bo, cy = await evening(referee)
    await bo.plays("roll", (6, 2, 1, 1))
    await bo.plays("hit Ogre")
    await cy.plays("roll", (5, 1, 1, 1))
    assert await correct(ada, 0, "6 5 4 3") is None
    assert [record.dice for record in cy.game.history] == [(6, 5, 4, 3), (), (5, 1, 1, 1)]
    assert open_referee().tables == referee.tables
    assert "the game had already moved on" in await correct(ada, 0, "1 1 1 1")
    assert "1 to 6" in await correct(ada, 0, "7 1 1 1")
    assert all(["no move" in await correct(ada, index, "1") for index in (-1, 1, 3)])
    assert await correct(ada, 0, "1 1 1 1", dropping=1) is None
    assert bo.game.foes == {"Ogre": 2} and len(bo.game.history) == 2


async def test_an_evening_keeps_its_table_its_chat_and_one_recap(open_referee):
    referee = open_referee()
    ada, bo, cy = await evening(referee)
    await cy.asks(says.Say(cy.code, "hello"))
    await bo.plays("roll", SIXES)
    await bo.plays("hit Ogre")
    assert await go_on(ada, scene(("Cy", "Bo"), foes={}, seed="chosen")) is None
    assert "moved on" in await ada.asks(says.NextGame(ada.code, 0, same_terms(ada.view, scene())))
    assert (cy.view.mine, bo.view.mine, cy.game.foes) == (0, 1, {})
    assert referee.tables[ada.code].game.seed != "chosen"
    await cy.plays("roll: listens", (5, 1, 1, 1))
    again = open_referee()
    assert again.tables == referee.tables and list(again.tables) == [ada.code]
    back = await Person(again, "bo").enters(says.Join(ada.code, "Bo"))
    assert [line.text for line in back.tables.chat.shown(ada.code)] == ["hello"]
    story = recap_of(back.view.earlier, back.game)
    assert [(h.name, h.damage, h.dice) for h in story.heroes] == [("Bo", 1, 4), ("Cy", 0, 4)]
    assert [one.ending for one in story.scenes] == ["The scene is over.", "Bo to play."]


async def test_a_new_hero_of_the_next_scene_is_an_open_seat(open_referee):
    referee = open_referee()
    ada, bo, cy = await evening(referee)
    await bo.plays("pass")
    assert await go_on(ada, scene(("Bo", "Liv"))) is None
    assert not bo.view.started and cy.view.me is None
    assert "there is a Ada" in await cy.asks(says.Join(cy.code, "Ada"))
    await cy.enters(says.Join(cy.code, "Zed"))
    assert bo.view.started and any(tag.startswith("after:") for tag in bo.game.tags)


async def test_a_full_evening_is_refused_and_loses_nothing(open_referee, monkeypatch):
    ada, bo, _ = await evening(open_referee())
    monkeypatch.setattr(next_game, "EVENING_LENGTH", 10)
    await bo.plays("pass")
    assert "no more scenes" in await go_on(ada, scene())
    assert len(bo.game.history) == 1 and not bo.game.over


@pytest.mark.parametrize("fixed", [True, False])
async def test_another_game_keeps_her_seat_her_ruling_and_who_comes_late(open_referee, fixed):
    ada, bo, _ = await evening(open_referee(), fixed_pools=fixed, late=["Hero 2"])
    await ada.plays("end")
    form = table_actions(ada.tables, ada.view)["change"].do().send({"kind": "sixes"})
    form.send({}).send(lambda outcome: None)
    await ada.pending
    assert (ada.game.options.late, ada.view.master.name) == (("Cy",), "Ada")
    assert ada.view.fixed_pools == fixed and bo.view.mine == 0 and bo.view.number == 1


async def test_a_bot_plays_for_a_hero_who_left_before_the_end_was_taken_back(open_referee):
    ada, bo, cy = await evening(open_referee())
    assert await bo.plays("note: they wait") is None and await ada.plays("end") is None
    assert await cy.asks(says.Leave(cy.code)) is None
    assert await undo(ada) is None
    assert (ada.game.over, ada.game.bots) == (False, {"Cy": "casual"})


async def test_no_bot_takes_her_name(open_referee):
    create = says.Create(scene(), AllowedAids(), master="Robo")
    master = await Person(open_referee(), "ada").enters(create)
    assert await master.asks(says.Fill(master.code, "casual")) is None
    assert master.game.players == ("Robo 2", "Robo 3")
