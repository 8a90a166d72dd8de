"""Share codes: a whole game in one line of letters and digits. docs/formats.md describes it."""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import compress
from typing import Any, NamedTuple

from dicebox.core.dice import Dice
from dicebox.core.errors import DiceboxError, SaveError
from dicebox.core.game import Game, check_game, dice_were_typed
from dicebox.core.move import MAX_MOVE_LENGTH, Move
from dicebox.core.names import names_as_saved
from dicebox.saves.packing import ALPHABET, BASE, Packer, Unpacker, damaged
from dicebox.saves.saved_game import (
    SavedGame,
    format_of,
    heading_of,
    options_set,
    report_replay,
    set_up,
)
from dicebox.saves.strict import MAX_ITEMS, at, check_size, structure

VERSION = 3  # the newest. It is one less than the format of the game's save, or else 1
CHECK_LENGTH = 7  # characters, which make 41 bits
MAX_CODE_LENGTH = 4_000_000  # of a code, and of the text around it
MAX_CODES = 200  # in one text
MAX_DEPTH, MAX_LIST = 4, 200  # of the set-up's lists
MOVE_BYTES = 40  # what a move takes in a save, beyond its player, notation and dice

# Words that take seven bits each. Codes depend on their places: only ever add to the end.
WORDS = (
    *("decathlon", "galilee", "sixes", "random", "casual", "expert", "champion"),
    *("events", "scoring", "order", "scores", "duplicate", "board", "choose_left", "pools"),
    *("foes", "rule", "points", "medals", "roll", "seats", "base", "hints", "undo", "real-dice"),
    *("100m", "long-jump", "shot-put", "high-jump", "400m", "hurdles", "discus", "pole-vault"),
    *("javelin", "1500m", "late", "tutor", "stand-in", "chosen-seed"),
    *("hints:", "undo:", "tutor:", "stand-in:", "daily", "house_rules"),
)
NUMBERS = range(1, 11)  # after a word that ends in a colon, a flag for each: `hints:1,4`
WORD_PLACES = 128
_SHAPES = ("word", "text", "hex", "flag", "number", "list")

_HEADER = re.compile(r"dbx([0-9]{1,3})n([0-9]{1,8})x", re.IGNORECASE)
_NOT_OF_A_CODE = re.compile(r"[^0-9A-Za-z]+")
_FRESH_SEED = re.compile(r"[0-9a-f]{24}")


def share(game: Game) -> str:
    """A one-line code that holds the whole game. `loads` and `load` open it, wherever it stands.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], seed=7, events=["discus"]).play("roll")
    >>> share(game)
    'dbx1n...'
    >>> dicebox.loads(f"What would you keep? {share(game)} I took the six.") == game
    True
    """
    packer = Packer()
    _pack_value(packer, _set_up_values(check_game(game)))
    _pack_moves(packer, game)
    body = packer.packed()
    if len(body) > MAX_CODE_LENGTH // 2:
        raise _too_long()
    version = max(1, format_of(game) - 1)
    code = f"dbx{version}n{len(body)}x{body}"
    return code + _checksum(code)


def holds_code(text: str) -> bool:
    return _HEADER.search(_NOT_OF_A_CODE.sub("", text[:MAX_CODE_LENGTH])) is not None


class Code(NamedTuple):
    length: int  # of its body, as its header gives it
    body: str | None  # None if it is damaged or cut short


def codes_in(text: str) -> Iterator[Code]:
    """The codes in a text, one at least. Line breaks and quoting signs within them are skipped."""
    if len(text) > MAX_CODE_LENGTH:
        raise _too_long()
    letters, start, count = _NOT_OF_A_CODE.sub("", text), 0, 0
    while header := _HEADER.search(letters, start):
        if (count := count + 1) > MAX_CODES:
            raise SaveError("a text holds {most} share codes at most", most=MAX_CODES)
        if int(header[1]) > VERSION:
            raise SaveError("this code is damaged, or needs a newer dicebox")
        end = header.end() + int(header[2])
        body, check = letters[header.end() : end], letters[end : end + CHECK_LENGTH]
        whole = check == _checksum(header[0].lower() + body)
        start = end + CHECK_LENGTH if whole else header.end()
        yield Code(int(header[2]), body if whole else None)
    if not count:
        raise SaveError("there is no share code in this text")


def read_code(text: str) -> Game:
    """The game of a code that stands alone, as in dicebox's own files."""
    return _opened(text).replay()


def heading_in(code: str) -> SavedGame:
    """A code's set-up, without replaying its game."""
    return _opened(code).heading


def players_in(code: str) -> list[str]:
    return list(heading_in(code).players)


def seed_in(code: str) -> str:
    return heading_in(code).seed


def moves_in(code: str) -> int:
    return _opened(code).moves


def tags_in(code: str) -> tuple[str, ...]:
    return heading_in(code).tags


def _opened(text: str) -> "Opened":
    if (body := next(codes_in(text)).body) is None:
        raise damaged()
    return Opened(body)


def _too_long() -> SaveError:
    return SaveError("too long for a share code: use a file")


def _checksum(code: str) -> str:
    return "".join(ALPHABET[byte % BASE] for byte in sha256(code.encode()).digest()[:CHECK_LENGTH])


def _set_up_values(game: Game) -> list[Any]:
    saved = heading_of(game)
    options = [(option.name, saved.options[option.name]) for option in options_set(game)]
    return [
        saved.kind,
        saved.players,
        [bot or "" for bot in game.setup.bots],
        saved.seed,
        options,
        saved.tags,
    ]


def _pack_value(packer: Packer, value: Any) -> None:
    def shape(name: str) -> None:
        packer.choice(_SHAPES.index(name), len(_SHAPES))

    if isinstance(value, bool):
        shape("flag")
        packer.flag(value)
    elif isinstance(value, int):
        shape("number")
        packer.flag(value < 0)
        packer.number(abs(value))
    elif not isinstance(value, str):
        shape("list")
        packer.number(len(value))
        for item in value:
            _pack_value(packer, item)
    elif found := _as_word(value):
        shape("word")
        packer.choice(WORDS.index(found[0]), WORD_PLACES)
        for flag in found[1]:
            packer.flag(flag)
    elif _FRESH_SEED.fullmatch(value):
        shape("hex")
        packer.choice(int(value, 16), 16**24)
    else:
        shape("text")
        packer.text(value)


def _as_word(text: str) -> tuple[str, list[bool]] | None:
    word, colon, numbers = text.partition(":")
    flags = [str(number) in numbers.split(",") for number in NUMBERS if colon]
    fits = word + colon in WORDS and _spelt(word + colon, flags) == text
    return (word + colon, flags) if fits else None


def _spelt(word: str, flags: list[bool]) -> str:
    return word + ",".join(map(str, compress(NUMBERS, flags)))


def _unpack_value(unpacker: Unpacker, depth: int = 0) -> Any:
    match _SHAPES[unpacker.choice(len(_SHAPES))]:
        case "flag":
            return unpacker.flag()
        case "number":
            return -unpacker.number() if unpacker.flag() else unpacker.number()
        case "list" if depth <= MAX_DEPTH:
            return [_unpack_value(unpacker, depth + 1) for _ in range(unpacker.number(MAX_LIST))]
        case "word" if (place := unpacker.choice(WORD_PLACES)) < len(WORDS):
            word = WORDS[place]
            return _spelt(word, [unpacker.flag() for _ in NUMBERS if word.endswith(":")])
        case "hex":
            return f"{unpacker.choice(16**24):024x}"
        case "text":
            return unpacker.text(4 * MAX_MOVE_LENGTH)
    raise damaged()


def _pack_moves(packer: Packer, game: Game) -> None:
    """A move is its place in `moves`, or else its notation. Seeded dice take no room."""
    steps = [(game.rewind(index), *step) for index, step in enumerate(game.history.steps())]
    check_size(sum(_saved_size(*step[1:]) for step in steps))
    packer.number(len(steps))
    any_typed = packer.flag(dice_were_typed(game))
    any_unlisted = packer.flag(any(move not in before.moves for before, _, move, _ in steps))
    spelt: dict[str, int] = {}
    for before, _player, move, dice in steps:
        moves = before.moves
        place = moves.index(move) if move in moves else len(moves)
        packer.choice(place, len(moves) + any_unlisted)
        if place == len(moves):
            packer.choice(spelt.get(move.text, len(spelt)), len(spelt) + 1)
            if move.text not in spelt:
                spelt[move.text] = len(spelt)
                packer.text(move.text)
        if dice and any_typed and packer.flag(dice != before.seeded_throw(move)):
            for face, sides in zip(dice, before.sides_due(move), strict=True):
                packer.choice(face - 1, sides)


class Opened:
    """A code's body, read as far as its number of `moves`, so that they can be refused unplayed."""

    def __init__(self, body: str) -> None:
        self._unpacker = Unpacker(body)
        self.heading = _unpack_heading(self._unpacker)
        self.moves = self._unpacker.number(MAX_ITEMS)

    @names_as_saved()
    def replay(self) -> Game:
        game = set_up(self.heading, "code")
        try:
            game = _unpack_moves(self._unpacker, game, self.moves)
            self._unpacker.finish()
        except SaveError as error:
            is_anyones = hasattr(game, "written")  # so its class may have been edited
            if is_anyones and error.message.template == damaged().message.template:
                raise SaveError(
                    "these moves do not fit {kind}: its rules have changed since", kind=game.kind
                ) from None
            raise
        return game


@names_as_saved()
def _unpack_heading(unpacker: Unpacker) -> SavedGame:
    values = _unpack_value(unpacker)
    try:
        kind, players, bots, seed, options, tags = values
        seated = {name: bot for name, bot in zip(players, bots, strict=True) if bot}
        saved = {"kind": kind, "players": players, "bots": seated, "seed": seed}
        saved |= {"options": dict(options), "tags": tags, "moves": []}
    except (TypeError, ValueError):
        raise damaged() from None
    return structure(saved, SavedGame, "code")


def _unpack_moves(unpacker: Unpacker, game: Game, count: int) -> Game:
    any_typed, any_unlisted = unpacker.flag(), unpacker.flag()
    spelt: list[str] = []
    size = 0
    for index in range(count):
        report_replay(index, count)
        moves, player = game.moves, game.turn
        if player is None:
            raise damaged()
        place = unpacker.choice(len(moves) + any_unlisted)
        if place == len(moves) and (known := unpacker.choice(len(spelt) + 1)) == len(spelt):
            spelt.append(unpacker.text(4 * MAX_MOVE_LENGTH))
        try:
            move = moves[place] if place < len(moves) else game.check(spelt[known])
        except DiceboxError as error:
            raise at("code", error.message) from None
        due = game.dice_due(move)
        typed = due and any_typed and unpacker.flag()
        faces = [unpacker.choice(sides) + 1 for sides in game.sides_due(move)] if typed else None
        game = game.play(move, faces)
        size += _saved_size(player, move, game.dice if due else ())
        check_size(size)  # a short code can stand for a huge game
    return game


def _saved_size(player: str, move: Move, dice: Dice) -> int:
    return MOVE_BYTES + len(player) + len(move.text) + 3 * len(dice)
