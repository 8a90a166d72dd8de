"""The Decathlon in words."""

from collections.abc import Sequence

from dicebox.core.dice import FACES, spell
from dicebox.core.language import _, plural, translated
from dicebox.core.lineup import Lineup
from dicebox.core.move import Move, is_mark
from dicebox.games.decathlon.differences import summary
from dicebox.games.decathlon.rules.events import HONOURS, awards, shape_of, title_of
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import Bar, Height, Heights
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.rules.rounds import Rounds, best_mark
from dicebox.games.decathlon.rules.shapes import Finish, Leap, Push, Run, Throw, can_foul
from dicebox.pages.words import align, joined, tell_roll_off, tell_throw, verdict
from dicebox.spec.contracts import SheetData, Value

NO_MARK = "-"
PLAYERS_ACROSS = 6


def title() -> str:
    return _("Decathlon")


def event_name(key: str) -> str:
    return translated(title_of(key))


def event_rule(key: str, *, jumping: bool = False) -> str:
    """The event's rule in a line. The long jump has another once the run-up is over."""
    match shape := shape_of(key):
        case Run():
            six = "" if shape.six == 6 else _("A six counts {six}.", six=shape.six)
            return f"{_run_rule(shape)} {six}".strip()
        case Leap(dice=1) | Push(dice=1) | Throw(dice=1):
            return one_die_rule(shape)
        case Leap() if jumping:
            return _("Add up the jump's dice. Keep one or more of each throw, rethrow the rest.")
        case Leap(limit=limit):
            return plural(
                "Keep low dice, {count} pip at most in all. Each one is a die to jump with.",
                "Keep low dice, {count} pips at most in all. Each one is a die to jump with.",
                limit,
            )
        case Push(dice=dice, foul=foul):
            return _(
                "Add up to {count} dice, one by one. Stop in time: a {foul} wipes out the attempt.",
                count=dice,
                foul=foul,
            )
        case Throw(faces=faces) if len(faces) == len(FACES):
            return _("Keep one or more dice of each throw, then stop or rethrow the rest.")
        case Throw(faces=faces):
            return _(
                "Keep dice showing {faces}, then stop or rethrow. A throw with none fouls.",
                faces=", ".join(map(str, faces)),
            )
        case Bar():
            return _bar_rule(shape)


def one_die_rule(shape: Leap | Push | Throw) -> str:
    if isinstance(shape, Leap):
        said = _("Throw one die to run up, and again for your mark.")
        foul = _("A run-up above {limit} fouls.", limit=shape.limit)
    else:
        said = _("Throw one die for your mark.")
        fouls = {shape.foul} if isinstance(shape, Push) else {*FACES} - {*shape.faces}
        foul = _("These faces foul: {faces}.", faces=spell(sorted(fouls)))
    return f"{said} {foul}" if can_foul(shape) else said


def _run_rule(run: Run) -> str:
    count = run.sets * run.size
    if not run.rethrows:
        return plural(
            "Throw {count} die, with no rethrow.", "Add up {count} dice, with no rethrow.", count
        )
    if count == 1:
        return _("Throw one die. Keep it, or rethrow it.")
    if run.sets == 1 and run.six == 6:
        return _("Add up {dice} dice, sixes too. Keep them all, or rethrow them all.", dice=count)
    if run.sets == 1:
        return _("Add up {dice} dice. Keep them all, or rethrow them all.", dice=count)
    if run.size == 1:
        return _("Add up {dice} dice, one by one. Keep or rethrow each.", dice=count)
    return _(
        "Add up {sets} sets of {dice} dice. Keep or rethrow a set whole.",
        sets=run.sets,
        dice=run.size,
    )


def _bar_rule(bar: Bar) -> str:
    if bar.fewest < bar.dice and bar.foul:
        return _(
            "Choose how many dice: they must add up to the bar, and a {foul} knocks it off.",
            foul=bar.foul,
        )
    if bar.fewest < bar.dice:
        return _("Choose how many dice: they must add up to the bar. Your highest bar counts.")
    if bar.foul:
        return plural(
            "{count} die must reach the bar, and a {foul} knocks it off.",
            "{count} dice must add up to the bar, and a {foul} knocks it off.",
            bar.dice,
            foul=bar.foul,
        )
    return plural(
        "{count} die must reach the bar, which then rises. Your highest bar counts.",
        "{count} dice must add up to the bar, which then rises. Your highest bar counts.",
        bar.dice,
    )


def medal_name(honours: int) -> str:
    return dict(zip(HONOURS, (_("gold"), _("silver"), _("bronze")), strict=True)).get(honours, "")


def dice_of(name: str) -> str:
    return _("{name}'s dice", name=name)


def total_name(game: Decathlon) -> str:
    return _("Honours") if game.options.scoring == "medals" else _("Total")


def card(contest: Contest, seat: int) -> list[str]:
    """A player's attempts as an athletics card writes them: `x` a foul or miss, `o` a clearance."""
    if isinstance(contest, Rounds):
        return ["x" if mark is None else str(mark) for mark in contest.marks[seat]]
    entries = contest.cards[seat]
    if contest.misses and not contest.over and seat == contest.seat:
        entries += (Height(contest.height, contest.misses, False),)
    return [f"{e.height}{'x' * e.misses + 'o' * e.cleared or '-'}" for e in entries]


def situation(contest: Contest) -> str:
    """Which attempt this is, and what the player has left."""
    if isinstance(contest, Heights):
        return _(
            "Bar at {height}, try {number} of {tries}",
            height=contest.height,
            number=contest.misses + 1,
            tries=contest.shape.tries,
        )
    shape, attempt = contest.shape, contest.attempt
    if isinstance(shape, Run):
        left = shape.rethrows - attempt.rethrows_used
        rethrows = plural("{count} rethrow left", "{count} rethrows left", left)
        if not left:
            rethrows = _("no rethrow left") if shape.rethrows else _("no rethrow")
        if shape.sets == 1:
            return rethrows
        number = len(attempt.kept) // shape.size + 1
        if shape.size == 1:
            return f"{_('Die {number} of {dice}', number=number, dice=shape.sets)}, {rethrows}"
        return f"{_('Set {number} of {sets}', number=number, sets=shape.sets)}, {rethrows}"
    which = _("Attempt {number} of {attempts}", number=contest.round + 1, attempts=shape.attempts)
    if isinstance(shape, Leap):
        return f"{which}, {_('the jump') if attempt.run_up else _('the run-up')}"
    return which


def chapter(game: Decathlon) -> str:
    return event_name(str(game.event))


def whereabouts(game: Decathlon) -> str:
    if game.event is None:
        return _("Finished")
    number, count = len(game.position.done) + 1, len(game.options.events)
    return f"{event_name(game.event)} ({number}/{count})"


def label(game: Decathlon, move: Move) -> str:
    contest = game.position.current
    if move.verb == "keep":
        return f"{_('Keep')} {spell(move.faces)}".strip()
    if move.verb == "skip":
        return _("Skip")
    if move.number is not None:
        return plural("Jump with {count} die", "Jump with {count} dice", move.number)
    if isinstance(contest, Heights):
        return _("Jump")
    if isinstance(contest, Rounds) and move.verb == "stop":
        return _("Take off") if isinstance(contest.shape, Leap) else _("Stop")
    return _("Rethrow") if isinstance(contest, Rounds) and contest.attempt.loose else _("Roll")


def tell(before: Decathlon, after: Decathlon) -> str:
    record, was, finish = after.history[-1], before.position.current, after.position.finish
    name, move = record.player, record.move
    if move.verb == "order":
        return _("The order of play is {names}.", names=joined(after.lineup))
    if is_mark(move) and isinstance(was, Contest):
        return _tell_typed_mark(name, was, move.number)
    if isinstance(was, Lineup):
        return tell_roll_off(after.players, was, record.dice[0])
    if isinstance(was, Heights):
        if finish is None:
            return _("{name} skips {height}.", name=name, height=was.height)
        return f"{tell_throw(after)} {_tell_jump(was, finish)}"
    assert was is not None
    if move.verb == "roll":
        line = tell_throw(after)
    elif move.verb == "keep":
        line = _("{name} keeps {dice}.", name=name, dice=spell(move.faces or was.attempt.loose))
    elif finish is None:
        line = _("{name} takes off.", name=name)
    else:
        line = _("{name} stops.", name=name)
    return line if finish is None else f"{line} {_tell_mark(was, finish)}"


def _tell_typed_mark(name: str, contest: Contest, mark: int | None) -> str:
    if isinstance(contest, Heights):
        if mark is None:
            return _("{name} clears no further bar.", name=name)
        return _("{name} clears {height}, and no more.", name=name, height=mark)
    if mark is not None:
        return _("{name} makes a mark of {mark}.", name=name, mark=mark)
    if isinstance(contest.shape, Leap):
        return _("{name} fouls the jump.", name=name)
    return _("{name} fouls.", name=name)


def event_verdict(game: Decathlon, names: Sequence[str]) -> str:
    """Who won the event that ended last, by these names for the seats."""
    results = game.position.done[-1].results
    best = best_mark(results)
    winners = [name for name, result in zip(names, results, strict=True) if result == best]
    if best is None:
        return _("No mark in this event.")
    if len(names) == 1:
        return _("{name} makes a mark of {mark}.", name=names[0], mark=best)
    if len(winners) > 2:
        return _("{count} players share the event with {mark}!", count=len(winners), mark=best)
    return plural(
        "{names} wins the event with {mark}!",
        "{names} share the event with {mark}!",
        len(winners),
        names=joined(winners),
        mark=best,
    )


def _tell_jump(contest: Heights, finish: Finish) -> str:
    if finish.mark is not None:
        return _("Over {height}!", height=contest.height)
    if contest.shape.foul in finish.loose:
        miss = _("A {foul} knocks the bar off.", foul=contest.shape.foul)
    else:
        miss = _("{total} is short of {height}.", total=sum(finish.loose), height=contest.height)
    return f"{miss} {_('Out!')}" if contest.misses + 1 == contest.shape.tries else miss


def _tell_mark(contest: Rounds, finish: Finish) -> str:
    if finish.mark is not None:
        return _("Mark: {mark}.", mark=finish.mark)
    if isinstance(contest.shape, Leap):
        return _("Foul: the run-up would pass {limit}.", limit=contest.shape.limit)
    return _("Foul!") if isinstance(contest.shape, Push) else _("Foul: no die to keep.")


def table(game: Decathlon) -> SheetData:
    results, blank = game.results, dict.fromkeys(game.players)
    rows: list[tuple[Value, ...]] = [
        (event, *results.get(event, blank).values()) for event in game.options.events
    ]
    if game.options.scores:
        rows.insert(0, ("head-start", *game.rewind(0).standing))
    total = "honours" if game.options.scoring == "medals" else "total"
    return SheetData(("event", *game.players), (*rows, (total, *game.standing)))


def _result_cells(game: Decathlon, contest: Contest) -> list[str]:
    cells = [NO_MARK if result is None else str(result) for result in contest.results]
    if game.options.scoring == "points":
        return cells
    medals = map(medal_name, awards(contest.results, "medals"))
    return [f"{medal} {cell}".strip() for medal, cell in zip(medals, cells, strict=True)]


def sheet(game: Decathlon) -> str:
    done = [_result_cells(game, contest) for contest in game.position.done]
    done += [[""] * len(game.players)] * (len(game.options.events) - len(done))
    names = ["", *map(event_name, game.options.events), total_name(game)]
    cells = [list(game.players), *done, list(map(str, game.standing))]
    if game.options.scores:
        names.insert(1, _("Head start"))
        cells.insert(1, list(map(str, game.rewind(0).standing)))
    lines = [_("Decathlon Championship") if game.options.scoring == "medals" else title()]
    lines += summary(game.options.house_rules, game.options.events)
    for first in range(0, len(game.players), PLAYERS_ACROSS):
        shown = slice(first, first + PLAYERS_ACROSS)
        lines += ["", *align([[n, *row[shown]] for n, row in zip(names, cells, strict=True)])]
    return "\n".join([*lines, "", *_current_lines(game), verdict(game)])


def _current_lines(game: Decathlon) -> list[str]:
    contest = game.position.current
    if contest is None:
        return []
    if isinstance(contest, Lineup):
        return [f"{whereabouts(game)} - {_('Roll-off')}"]
    lines = [f"{whereabouts(game)} - {situation(contest)}"]
    rows = [[game.players[seat], " ".join(card(contest, seat))] for seat in contest.order]
    rows = [row for row in rows if row[1]]
    if isinstance(contest, Rounds):
        dice = ((_("Kept"), contest.attempt.kept), (_("Thrown"), contest.attempt.loose))
        rows += [[name, spell(faces)] for name, faces in dice if faces]
    return lines + [f"  {line}" for line in align(rows, left=2)]
