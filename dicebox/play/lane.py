"""A rival's run beside a player's own, as far as it can be shown without spoiling any dice."""

from typing import NamedTuple

from attrs import frozen

from dicebox.core.language import _
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.text import NO_MARK, event_name
from dicebox.pages.markup import Html, flags, tag
from dicebox.pages.parts import COLOURS, card, grid, meter, name, note


class Leg(NamedTuple):
    """An event that both have finished. `None` is no mark."""

    event: str
    mine: int | None
    theirs: int | None
    lead: int  # the player's, over all the events so far


@frozen
class Lane:
    """It holds nothing of an event that the player has not finished, so any face may show it all.

    >>> import dicebox
    >>> start = dicebox.new("decathlon", ["Bo"], events=["hurdles", "discus"], duplicate=True)
    >>> run = start.play("mark 20").play("mark 12").play("foul").play("foul")
    >>> print(*lane_beside(start.play("mark 24"), run, "Bo").lines(), sep="\\n")
    110 metre hurdles: you 24, Bo 20.
    You lead by 4.
    """

    rival: str
    events: tuple[str, ...]
    legs: tuple[Leg, ...]
    head_start: int = 0

    @property
    def totals(self) -> tuple[int, int]:
        """The player's and the rival's."""
        mine = self.head_start + sum(leg.mine or 0 for leg in self.legs)
        return mine, mine - self.lead

    @property
    def lead(self) -> int:
        return self.legs[-1].lead if self.legs else 0

    @property
    def overtaken(self) -> bool:
        """Whether the last event changed the leader."""
        leads = [leg.lead for leg in self.legs[:-1] if leg.lead]
        return bool(leads) and leads[-1] * self.lead < 0

    def standing(self) -> str:
        gap = abs(self.lead)
        if not self.legs:
            return _("Finish an event to see your rival's mark.")
        if not gap:
            return _("You are level.")
        if self.overtaken and self.lead > 0:
            return _("You take the lead, by {gap}!", gap=gap)
        if self.overtaken:
            return _("You lose the lead, and trail by {gap}.", gap=gap)
        if self.lead > 0:
            return _("You lead by {gap}.", gap=gap)
        return _("You trail by {gap}.", gap=gap)

    def told(self, leg: Leg) -> str:
        return _(
            "{event}: you {mine}, {rival} {theirs}.",
            event=event_name(leg.event),
            mine=leg.mine or 0,
            rival=self.rival,
            theirs=leg.theirs or 0,
        )

    def lines(self) -> list[str]:
        """In words alone: each finished event, then how the race stands."""
        return [*map(self.told, self.legs), self.standing()]

    def track_html(self) -> Html:
        """A card of a steady height, to go over the game's own."""
        names, longest = (_("You"), name(self.rival)), max(1, *self.totals)
        covered = len(self.legs) / len(self.events)
        bars = [
            tag(
                "tr",
                tag("th.left", who),
                tag("td", meter(covered * total / longest, colour)),
                tag("td.top", total),
            )
            for who, total, colour in zip(names, self.totals, COLOURS, strict=False)
        ]
        standing = tag("b", self.standing() if self.legs else "", role="status")
        said = self.told(self.legs[-1]) if self.legs else self.standing()
        return card(_("Race"), standing, tag("table", tag("tbody", bars)), note(said))

    def sheet_html(self) -> Html:
        rows = [_row(leg) for leg in self.legs]
        for event in self.events[len(self.legs) :][:1]:
            cells = [tag("td.now", text) for text in ("", "?", "")]
            rows.append(tag("tr", tag("th.left.now", event_name(event)), cells))
        head = [tag("th", text) for text in ("", _("You"), name(self.rival), _("Lead"))]
        return tag("div.card", grid(head, rows))


def lane_beside(game: Decathlon, run: Decathlon, rival: str) -> Lane:
    legs, lead = [], 0
    for event, own, other in zip(game.results, game.position.done, run.position.done, strict=False):
        lead += (own.results[0] or 0) - (other.results[0] or 0)
        legs.append(Leg(event, own.results[0], other.results[0], lead))
    head_start = game.rewind(0).standing[0] * (game.options.scoring == "points")
    return Lane(rival, game.options.events, tuple(legs), head_start)


def mark_text(mark: int | None) -> str:
    return NO_MARK if mark is None else str(mark)


def lead_text(lead: int) -> str:
    return f"{lead:+}" if lead else "="


def _row(leg: Leg) -> Html:
    gain = (leg.mine or 0) - (leg.theirs or 0)
    return tag(
        "tr",
        tag("th.left", event_name(leg.event)),
        tag(f"td{flags(top=gain > 0)}", mark_text(leg.mine)),
        tag(f"td{flags(top=gain < 0)}", mark_text(leg.theirs)),
        tag(f"td{flags(good=leg.lead > 0)}", lead_text(leg.lead)),
    )
