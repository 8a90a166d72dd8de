"""The rulebook under house rules, where each event that they touch is told from its numbers."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from dicebox.core.dice import FACES
from dicebox.core.language import _, plural
from dicebox.games.decathlon import differences
from dicebox.games.decathlon.differences import in_words
from dicebox.games.decathlon.rules.events import EVENTS, shape_of
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.house import Lines, read_rules
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Throw, can_foul
from dicebox.games.decathlon.text import event_name, one_die_rule
from dicebox.pages.blocks import Bullets
from dicebox.pages.markdown import as_markdown
from dicebox.pages.report import Block, Page
from dicebox.spec.contracts import Section


def chapter(rules: Lines, standard: Sequence[Section]) -> list[Section]:
    """The house rules follow the introduction, and the events come as the programme has them."""
    house, usual = read_rules(rules), {section.key: section for section in standard}
    events = [
        _event_section(event) if event in house.own_events else usual[event]
        for event in house.programme
    ]
    lead = _("This game is played by house rules. They differ from the standard ones like this.")
    listed = Bullets("", differences.differences(rules))
    first = next(at for at, section in enumerate(standard) if section.key in EVENTS)
    return [
        standard[0],
        _section("house-rules", differences.name(rules), lead, listed),
        *standard[1:first],
        *events,
        *(section for section in standard[first:] if section.key not in EVENTS),
    ]


def _section(key: str, title: str, *blocks: Block) -> Section:
    return Section(key, title, 2, as_markdown(Page(title, blocks), level=2))


def _event_section(event: str) -> Section:
    key = str.__str__(event) if event in EVENTS else f"own-{event}"  # no other topic's
    lead = _("By house rules: {changes}.", changes=differences.of_event(event))
    return evolve(_section(key, event_name(event), lead, *_paragraphs(event)), event=event)


def _paragraphs(event: str) -> Iterator[str]:
    shape = shape_of(event)
    if isinstance(shape, Run):
        yield from _run(shape)
    elif isinstance(shape, Bar):
        yield from _bar(shape)
    else:
        yield from _attempt(shape)
        count = plural(
            "You have one attempt.",
            "You have {count} attempts, taken in rounds, and the best one counts.",
            shape.attempts,
        )
        foul = _("With no valid attempt you have no mark, worth 0.") if can_foul(shape) else ""
        yield f"{count} {foul}".strip()


def _run(run: Run) -> Iterator[str]:
    dice = in_words("dice", run.size)
    yield plural(
        "Throw {dice}.", "Throw {count} sets of {dice}, one after the other.", run.sets, dice=dice
    )
    if run.rethrows:
        yield _(
            "Keep each throw whole, or throw it all again. You have {rethrows} for the whole "
            "race. When they are gone, you keep what you throw.",
            rethrows=in_words("rethrows", run.rethrows),
        )
    else:
        yield _("There is no rethrow: you keep what you throw.")
    yield _("Your result is the sum of the dice kept, in which a six counts {six}.", six=run.six)


def _attempt(shape: Leap | Push | Throw) -> Iterator[str]:
    dice = in_words("dice", shape.dice)
    if shape.dice == 1:
        yield one_die_rule(shape)
    elif isinstance(shape, Push):
        yield _(
            "Throw one die at a time, with {dice} at most, and stop whenever you like: the sum "
            "is your mark. But throw a {foul}, and the attempt is a foul.",
            dice=dice,
            foul=shape.foul,
        )
    elif isinstance(shape, Throw):
        yield _(
            "Throw {dice}, and set at least one aside. Then stop, and the sum of those kept is "
            "your mark. Or throw the others, keep at least one more, and choose again.",
            dice=dice,
        )
        if len(shape.faces) < len(FACES):
            yield _(
                "Only these faces may be kept: {faces}. A throw with none of them is a foul.",
                faces=", ".join(map(str, shape.faces)),
            )
    else:
        yield _(
            "For the run-up, throw {dice} and set at least one aside. Then take off, or throw the "
            "others and set at least one more aside. The run-up may add up to {limit} at most: if "
            "even the smallest die of a throw would pass that, the attempt is a foul.",
            dice=dice,
            limit=shape.limit,
        )
        yield _(
            "For the jump, throw the dice of your run-up. Keep at least one, throw the rest, and "
            "carry on until all are kept. Their sum is your mark."
        )


def _bar(bar: Bar) -> Iterator[str]:
    dice = in_words("dice", bar.dice)
    if bar.fewest < bar.dice:
        dice = _("{fewest} to {most} dice, as you choose", fewest=bar.fewest, most=bar.dice)
    rising = plural(
        "There is one bar, at {first}.",
        "The bar starts at {first}, and goes up by {rise} once everybody still in has had a turn. "
        "The last bar is {last}.",
        len(bar.heights),
        first=bar.first,
        rise=bar.rise,
        last=bar.heights[-1],
    )
    yield f"{rising} {_('On your turn, skip the height or jump with {dice}.', dice=dice)}"
    foul = _("A {foul} knocks the bar off.", foul=bar.foul) if bar.foul else ""
    yield f"{_('You are over if the sum is at least the height of the bar.')} {foul}".strip()
    yield plural(
        "One miss, and you are out.",
        "After a miss you try again at once, and cannot skip. After {count} misses at one height, "
        "you are out.",
        bar.tries,
    )
    yield _(
        "Your result is the highest bar that you cleared. With none, you have no mark, worth 0."
    )
