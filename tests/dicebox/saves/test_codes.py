import json
import random
import textwrap
from contextvars import copy_context
from hashlib import sha256
from itertools import permutations
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

import dicebox
from dicebox import SaveError
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.saves import codes
from dicebox.saves.packing import ALPHABET, Packer, Unpacker
from dicebox.saves.pasted import most_moves
from tests.strategies import finished_games

SAMPLES = Path(__file__).parent / "samples"
GAME = dicebox.autoplay(dicebox.new("decathlon", ["Zoé", "Bo"], seed=1), "casual")
CODE = dicebox.share(GAME)
AIDS = ("hints", "undo", "tutor", "stand-in")
EVERY_AID = frozenset(
    {*AIDS, *(f"{aid}:1,2,3,5,6,7,8,9" for aid in AIDS), "real-dice", "chosen-seed"}
)


def sealed(body):
    code = f"dbx1n{len(body)}x{body}"
    return code + codes._checksum(code)


@given(finished_games(), st.integers(0), st.booleans())
def test_any_position_comes_back(final, at, typed):
    game = final.rewind(at % (len(final.history) + 1))
    tags = frozenset({"hints", "hints:2,10", "undo:", "undo:2,1", "tutor:11", "roll:1", "é"})
    game = evolve(game.reseed("other") if typed else game, tags=tags)
    code = dicebox.share(game)
    assert code.isalnum() and code.isascii()
    assert dicebox.dumps(dicebox.loads(code)) == dicebox.dumps(game)


def test_version_1_codes_open_whole():
    samples = json.loads((SAMPLES / "version-1-codes.json").read_bytes())
    for code, save in samples.items():
        assert json.loads(dicebox.dumps(dicebox.loads(code))) == save


@pytest.mark.parametrize("bot", ["casual", "random"])
def test_a_finished_duel_fits_in_a_message(bot):
    options = {"scoring": "medals", "events": list(EVENTS)[1:], "bots": {"Marie-Hélène": "expert"}}
    for seed, chosen in enumerate([{}, options] * 4):
        fresh = f"{random.Random(seed).getrandbits(96):024x}"
        game = dicebox.new("decathlon", ["Jean-Baptiste", "Marie-Hélène"], seed=fresh, **chosen)
        game = evolve(dicebox.autoplay(game, bot), tags=EVERY_AID)
        assert len(dicebox.share(game)) <= 200
        assert len(dicebox.share(game.reseed(fresh[::-1]))) <= 600


@pytest.mark.parametrize(
    "message",
    [
        f"Look at this: {CODE}. Beat that",
        f"« {CODE} » et voilà",
        f"`{CODE}`",
        f"```\n{CODE}\n```",
        f"{CODE[0].upper()}{CODE[1:]}",
        "Ada wrote:\r\n" + "\r\n".join(f"> > {line}" for line in textwrap.wrap(CODE, 30)) + " Bye",
        "\u200b\n".join(CODE),
    ],
)
def test_a_code_survives_chat(message):
    assert dicebox.loads(message) == dicebox.load(message) == GAME
    Path("message.txt").write_text(message, encoding="utf-16")
    assert dicebox.load("message.txt") == GAME


def test_a_damaged_code_never_opens():
    for place, character in enumerate(CODE):
        before, after = CODE[:place], CODE[place + 1 :]
        other = "7" if character != "7" else "8"
        for damaged in (before + other + after, before + after, before or "x"):
            with pytest.raises(SaveError):
                dicebox.loads(damaged)
    with pytest.raises(SaveError, match="newer dicebox"):
        dicebox.loads(CODE.replace("dbx1", "dbx4"))


@settings(max_examples=400)
@given(finished_games(), st.integers(0), st.integers(0, 3), st.text(ALPHABET, max_size=4))
def test_the_parser_behind_a_forged_checksum(game, at, length, junk):
    body = dicebox.share(game.rewind(min(12, len(game.history)))).split("x", 2)[2][:-7]
    at %= len(body)
    try:
        opened = dicebox.loads(sealed(body[:at] + junk + body[at + length :]))
    except SaveError as error:
        assert str(error).isprintable()
    else:
        assert dicebox.loads(dicebox.dumps(opened)) == opened


def test_the_limits_of_saves_apply(monkeypatch):
    packer = Packer()
    codes._pack_value(packer, ["sixes", ["Kai"], [""], "1", [], []])
    packer.number(500_001)
    with pytest.raises(SaveError):
        dicebox.loads(sealed(packer.packed() + "0" * 100_000))
    with pytest.raises(SaveError, match="too long"):
        dicebox.loads(CODE + " " * codes.MAX_CODE_LENGTH)
    monkeypatch.setattr("dicebox.saves.strict.MAX_BYTES", 5000)
    for attempt in (lambda: dicebox.loads(CODE), lambda: dicebox.share(GAME)):
        with pytest.raises(SaveError, match="larger than the limit"):
            attempt()


@given(
    st.lists(st.integers(1, 2**100).flatmap(lambda n: st.tuples(st.integers(0, n - 1), st.just(n))))
)
def test_choices_come_back(choices):
    packer = Packer()
    for choice in choices:
        packer.choice(*choice)
    unpacker = Unpacker(packer.packed())
    assert [(unpacker.choice(size), size) for _, size in choices] == choices


def thread(*games):
    return "\n> ".join(f"Your turn: {dicebox.share(game)}" for game in games)


@pytest.mark.parametrize("moves", list(permutations([0, 9, 10])))
def test_of_several_codes_the_one_that_continues_the_others_opens(moves):
    assert dicebox.loads(thread(*map(GAME.rewind, moves * 2))) == GAME.rewind(10)


def test_a_game_goes_on_with_other_bots_tags_and_heroes():
    first = dicebox.new("sixes", ["Kai"]).play("pass")
    later = first.play("join Mo 3d6").with_bots({"Mo": "casual"})
    hinted = evolve(later, tags=frozenset({"hints"}))
    for games in permutations([first, later, hinted]):
        assert dicebox.dumps(dicebox.loads(thread(*games))) == dicebox.dumps(hinted)


@pytest.mark.parametrize(
    "other",
    [
        GAME.rewind(0).reseed(2),
        GAME.rewind(0).play("roll", [7 - GAME.history[0].dice[0]]),
        dicebox.new("decathlon", ["Zoé", "Bo"], seed=1, scoring="medals"),
        dicebox.new("galilee", ["Zoé", "Bo"], seed=1),
    ],
)
def test_the_codes_of_different_games_are_refused(other):
    with pytest.raises(SaveError, match="codes of different games"):
        dicebox.loads(thread(other, GAME))


def test_a_damaged_code_is_passed_over_only_if_it_is_older():
    older = dicebox.share(GAME.rewind(5))
    assert dicebox.loads(f"> {older[:-9]}...\n{CODE}") == GAME
    with pytest.raises(SaveError, match="cut short"):
        dicebox.loads(f"> {older}\n{CODE[:-9]}")
    with pytest.raises(SaveError, match="200 share codes at most"):
        dicebox.loads(CODE * 201)


def test_a_limit_on_moves_counts_all_the_codes_before_any_is_replayed(monkeypatch):
    def open_with_a_limit(text):
        most_moves.set(20)
        return dicebox.loads(text)

    assert copy_context().run(open_with_a_limit, thread(GAME.rewind(20))) == GAME.rewind(20)
    text = thread(GAME.rewind(10), GAME.rewind(11))
    monkeypatch.delattr(codes.Opened, "replay")
    with pytest.raises(SaveError, match="21, and the limit is 20"):
        copy_context().run(open_with_a_limit, text)


def test_a_crowd_on_duplicate_dice_keeps_its_released_code():
    names = [f"P{seat}" for seat in range(40)]
    game = dicebox.autoplay(dicebox.new("decathlon", names, seed=1, duplicate=True), "casual")
    assert sha256(dicebox.share(game).encode()).hexdigest()[:16] == "1776f21fa8a4553f"
