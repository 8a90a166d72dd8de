"""A game as the page draws it: the totals on top, the felt, and the moves under the thumb."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from markdown_it import MarkdownIt

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.pages.html import draw_further, draw_page
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import name
from dicebox.pages.report import Page, TextTable
from dicebox.play.lane import Lane
from dicebox.play.readings import event_in_play
from dicebox.profile.standings import Standings
from dicebox.spec import rulebook
from dicebox.spec.registry import programme_of

ROOMY = 4  # with more players, each total takes one line
MOST_COLUMNS = 4


def _totals(cells: Sequence[Html]) -> Html:
    return tag(f"ul.totals{flags(many=len(cells) > ROOMY)}", cells)


def _total(who: str, score: int, **states: bool) -> Html:
    absent = tag("small", _("away")) if states.get("away") else None
    return tag(f"li{flags(**states)}", name(who), " ", absent, " ", tag("b", score))


def totals(game: Game, away: Collection[str] = ()) -> Html:
    winners, programme = game.winners if game.over else (), programme_of(game.kind)
    scores = programme.running_totals(game) if programme else game.standing
    return _totals(
        [
            _total(who, score, turn=who == game.turn, won=who in winners, away=who in away)
            for who, score in zip(game.players, scores, strict=True)
        ]
    )


def lane_totals(lane: Lane) -> Html:
    mine, theirs = lane.totals
    return _totals([_total(_("You"), mine, turn=True), _total(lane.rival, theirs)])


def standings_card(standings: Standings) -> Html:
    return tag("div.standings", draw_page(standings.page()), data_action="standings")


def review_cards(page: Page) -> Html:
    """A card for each part. A table that is too wide for a phone becomes a list."""
    cards = (
        _records(block)
        if isinstance(block, TextTable) and len(block.rows[0]) > MOST_COLUMNS
        else draw_page(Page("", [block]))
        for block in page.blocks
    )
    return tag(
        "div.stack-part.review", cards, draw_further(page), page.note and tag("p.aside", page.note)
    )


def _records(table: TextTable) -> Html:
    heads, *rows = table.rows
    title = table.title or heads[0]
    heads = [head if head != title else "" for head in heads]
    records = (
        tag(
            "li",
            (
                tag("span", tag("small", head), " ", name(cell), " ")
                for head, cell in zip(heads, row, strict=True)
                if cell
            ),
        )
        for row in rows
    )
    return tag("div.card", tag("div.subhead", title), tag("ul.records", records))


def rules(game: Game) -> Content:
    """Those of the event that is being played, and under them all the others."""
    sections = rulebook.topic(game.kind, game)
    first = rulebook.section_of(event_in_play(game), sections) or sections[0]
    return [
        tag(
            "details.fold",
            tag("summary", section.title),
            tag("div.prose", _prose(section.markdown.partition("\n")[2])),
            open=section is first,
            id=section.key,
        )
        for section in sorted(sections, key=lambda section: section is not first)
    ]


@lru_cache(256)
def _prose(markdown: str) -> Html:
    html = MarkdownIt("js-default").disable("link").render(markdown)
    scrolling = html.replace("<table>", '<div class="dx-scroll" tabindex="0"><table>')
    return Html(scrolling.replace("</table>", "</table></div>"))
