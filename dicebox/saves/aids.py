"""What helps a player, and the tags by which a game remembers it.

An aid leaves its name as a tag. If only some events of a Decathlon had it, a second tag numbers
them: `hints` with `hints:1,4`. The name alone stands for the whole game. The numbers of
`stand-in` are seats, since it bears on nobody else.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256

from attrs import evolve

from dicebox.core.bot_moves import BY_BOT, stretches
from dicebox.core.game import G, Game, typed_moves
from dicebox.core.names import find_name
from dicebox.core.setup import FRESH_SEED_BYTES
from dicebox.saves.saved_game import MAX_TAG_LENGTH, MAX_TAGS, league_tags
from dicebox.spec.registry import programme_of

HINTS, UNDO, TUTOR = "hints", "undo", "tutor"
STAND_IN = "stand-in"  # a seat changed hands, so its moves are not all its holder's
CHOSEN_SEED = "chosen-seed"
REAL_DICE = "real-dice"  # as a tag: the players type their dice now. As an aid: some were typed

DAILY = "daily"  # the day's first try, whose seed nobody chose
RACE = "race"  # with the key of the rival's run, as in `race:0f3a9c12`
ANSWERED = "answered"  # a finished run that was set beside a friend's reply, and so is final
AFTER = "after"  # with the key of the evening's scene before this one
OWN_BOT = "own-bot"  # with seats, as in `own-bot:2`: a function plays them, and no save holds it
_SEATS_PER_TAG = 8
_STRETCHES_PER_TAG, _MOST_STRETCHES = 2, 16
_BY_EVENT = (HINTS, TUTOR, UNDO)
_FRESH_SEED = re.compile(f"[0-9a-f]{{{2 * FRESH_SEED_BYTES}}}")


def tagged(game: G, tag: str) -> G:
    """The game with one more tag. For an aid, that marks the whole game."""
    return _with_tags(game, {*_without(game, tag), tag})


def racing(game: G, key: str) -> G:
    return _with_tags(game, {*_without(game, RACE), f"{RACE}:{key}"})


def rival_key(tags: Iterable[str]) -> str:
    """It is empty for a game that is no race."""
    return next((tag.partition(":")[2] for tag in tags if tag.startswith(f"{RACE}:")), "")


def seed_key(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()[:8]


def scene_key(scene: Game) -> str:
    """Of its seed and of its throws, so that it outlasts a change of name."""
    faces = bytes(face for _player, _move, dice in scene.history.steps() for face in dice)
    return seed_key(scene.seed) + sha256(faces).hexdigest()[:8]


def key_before(tags: Iterable[str]) -> str:
    """It is empty for an evening's first scene."""
    return next((tag.partition(":")[2] for tag in tags if tag.startswith(f"{AFTER}:")), "")


def coming_after(scene: G, earlier: Game) -> G:
    """The scene as the next of an evening. It takes the place of one that was never begun."""
    key = scene_key(earlier) if earlier.history else key_before(earlier.tags)
    return _with_tags(scene, _without(scene, AFTER) | {f"{AFTER}:{key}"}) if key else scene


def with_own_bots(game: G, names: Collection[str]) -> G:
    """The game with a note that a person's own bots play these seats, and no others.

    >>> import dicebox
    >>> game = with_own_bots(dicebox.new("galilee", ["Ada", "Bo"]), ["Bo"])
    >>> set(game.tags), own_bot_seats(game)
    ({'own-bot:2'}, ('Bo',))
    """
    seats = [
        str(seat)
        for seat, name in enumerate(game.players, 1)
        if name in names and name not in game.bots
    ]
    return _with_tags(game, _without(game, OWN_BOT) | _listing(OWN_BOT, seats, _SEATS_PER_TAG))


def own_bot_seats(game: Game) -> tuple[str, ...]:
    tags = (tag.partition(":")[2] for tag in game.tags if tag.startswith(f"{OWN_BOT}:"))
    if not (seats := {seat for listed in tags for seat in listed.split(",")}):
        return ()
    numbered = enumerate(game.players, 1)
    return tuple(name for seat, name in numbered if str(seat) in seats and name not in game.bots)


def handed_over(game: G, bots: Mapping[str, str], own: Collection[str] = ()) -> G:
    """The game with these built-in bots, a person's `own` in those seats, and people in the rest.

    A seat that changes hands after it has moved is noted, so that nobody gets another's credit.

    >>> import dicebox
    >>> game = dicebox.new("galilee", ["Ada", "Bo"], bots="champion", order="seats").play("roll")
    >>> sorted(handed_over(game, {}, own=["Ada"]).tags)
    ['own-bot:1', 'stand-in', 'stand-in:1']
    """
    after = with_own_bots(game if bots == game.bots else game.with_bots(bots), own)
    changed = {name for name, _holder in _holders(game).items() ^ _holders(after).items()}
    return stood_in(after, changed and changed & {record.player for record in game.history})


def _holders(game: Game) -> dict[str, str]:
    return game.bots | dict.fromkeys(own_bot_seats(game), OWN_BOT)


def aided(game: G, aid: str) -> G:
    """The game with an aid noted for the event under way; the game itself if it is already.

    >>> import dicebox
    >>> sorted(aided(dicebox.new("decathlon", ["Ada"]), HINTS).tags)
    ['hints', 'hints:1']
    """
    return _marked(game, aid, [_event_number(game)])


def stood_in(game: G, names: Iterable[str]) -> G:
    """The game with a note that each of these seats has had more than one holder.

    >>> import dicebox
    >>> game = stood_in(dicebox.new("galilee", ["Ada", "Bo"]), ["Bo"])
    >>> had_stand_in(game, "Ada"), had_stand_in(game, "Bo")
    (False, True)
    """
    seats = [game.players.index(name) + 1 for name in names]
    return _marked(game, STAND_IN, seats) if seats else game


def moved_by_bot(game: G, since: int, names: Collection[str]) -> G:
    """The game with a note that a bot made these people's moves from the index `since` on.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai"]).play("pass")
    >>> dicebox.tell(moved_by_bot(game, 0, ["Kai"]))
    'Kai passes. (A bot played this.)'
    """
    noted, history = _stretches_before(game, since), game.history
    for index in (at for at in range(since, len(history)) if history[at].player in names):
        player = history[index].player
        own = [stretch for stretch in noted if history[stretch.start].player == player]
        if own and all(record.player != player for record in history[own[-1].stop : index]):
            noted[noted.index(own[-1])] = range(own[-1].start, index + 1)
        else:
            noted.append(range(index, index + 1))
    return stood_in(_with_stretches(game, noted), names)


def moving_in_person(game: G) -> G:
    """The game with no note of a bot's moves that were taken back."""
    return _with_stretches(game, _stretches_before(game, len(game.history)))


def _stretches_before(game: Game, end: int) -> list[range]:
    return [range(s.start, min(s.stop, end)) for s in stretches(game.tags) if s.start < end]


def _with_stretches(game: G, noted: list[range]) -> G:
    texts = [f"{stretch.start + 1}-{stretch.stop}" for stretch in noted[-_MOST_STRETCHES:]]
    return _with_tags(game, _without(game, BY_BOT) | _listing(BY_BOT, texts, _STRETCHES_PER_TAG))


def _listing(word: str, items: list[str], each: int) -> set[str]:
    return {f"{word}:{','.join(items[at : at + each])}" for at in range(0, len(items), each)}


def had_stand_in(game: Game, player: str) -> bool:
    """Whether a bot played part of this player's game."""
    names = [game.players[number - 1] for number in _numbers(game, STAND_IN)]
    return find_name(player, names) is not None


def last_own_move(game: Game, bots: Collection[str]) -> int | None:
    """The index of the last move that a person made. Undo goes back to just before it."""
    if len(bots) == len(game.players):
        return None
    backwards = zip(range(len(game.history) - 1, -1, -1), reversed(game.history), strict=True)
    for index, record in backwards:
        if record.player not in bots or record.move.verb in game.anytime_verbs:
            return index
    return None


def take_back(game: G, bots: Collection[str]) -> G:
    """Undo the last move that a person made, and the bots' replies to it."""
    own = last_own_move(game, bots)
    earlier = game.undo() if own is None else game.rewind(own)
    return _marked(earlier, UNDO, range(_event_number(earlier), _event_number(game.undo()) + 1))


def undone_in(game: G, chapters: Collection[int]) -> G:
    """The game with a note that moves were taken back in these events, numbered from 0."""
    return _marked(game, UNDO, [chapter + 1 for chapter in chapters]) if chapters else game


def aids_of(game: Game, event: str | None = None) -> tuple[str, ...]:
    """The aids behind one event of a Decathlon, or else behind the whole game.

    >>> import dicebox
    >>> game = aided(dicebox.new("decathlon", ["Ada"]), HINTS)
    >>> aids_of(game), aids_of(game, "100m"), aids_of(game, "discus")
    (('hints',), ('hints',), ())
    """
    events = _events(game)
    asked = {events.index(event) + 1} if event in events else _all_numbers(game)
    used = [aid for aid in _BY_EVENT if asked & _numbers(game, aid)]
    if STAND_IN in game.tags:
        used.append(STAND_IN)
    if any(_event_number(game.rewind(index)) in asked for index in typed_moves(game)):
        used.append(REAL_DICE)
    elif CHOSEN_SEED in game.tags or not (DAILY in game.tags or _FRESH_SEED.fullmatch(game.seed)):
        used.append(CHOSEN_SEED)
    return tuple(used)


def _events(game: Game) -> tuple[str, ...]:
    programme = programme_of(game.kind)
    return programme.events(game) if programme else ()


def _all_numbers(game: Game, aid: str | None = None) -> set[int]:
    return {1, *range(1, len(game.players if aid == STAND_IN else _events(game)) + 1)}


def _event_number(game: Game) -> int:
    return min(game.slot.chapter + 1, max(_all_numbers(game)))


def _numbers(game: Game, aid: str) -> set[int]:
    """The events or the seats that had the aid, numbered from 1."""
    if aid not in game.tags:
        return set()
    listed = " ".join(tag for tag in game.tags if tag.startswith(f"{aid}:"))
    every = _all_numbers(game, aid)
    return every & set(map(int, re.findall("[0-9]+", listed))) or every


def _marked(game: G, aid: str, more: Iterable[int]) -> G:
    numbers = _numbers(game, aid).union(more)
    listed = f"{aid}:{','.join(map(str, sorted(numbers)))}"
    if numbers == _all_numbers(game, aid) or len(listed) > MAX_TAG_LENGTH:
        return tagged(game, aid)
    return _with_tags(game, {*_without(game, aid), aid, listed})


def _without(game: Game, aid: str) -> set[str]:
    return {tag for tag in game.tags if tag.partition(":")[0] != aid}


def _with_tags(game: G, tags: set[str]) -> G:
    """A save holds only so many tags, so those of other programs give way."""
    ours = {*_BY_EVENT, STAND_IN, OWN_BOT, DAILY, RACE, AFTER, CHOSEN_SEED, REAL_DICE}
    ranks = dict.fromkeys(ours, 0) | {BY_BOT: 1}
    ranked = sorted(tags, key=lambda tag: (ranks.get(tag.partition(":")[0], 2), tag))
    room = MAX_TAGS - len(league_tags(game.league))
    return game if tags == game.tags else evolve(game, tags=frozenset(ranked[:room]))
