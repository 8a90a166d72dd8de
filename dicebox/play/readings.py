"""What there is to read about a game: its log, its review, its code and its rules."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.pages.blocks import Bullets
from dicebox.pages.report import Page
from dicebox.play.desk import Desk
from dicebox.play.match import Match, recap_of
from dicebox.play.outcomes import Outcome, Slow
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.saves.codes import share
from dicebox.spec.registry import chapter_of, log, programme_of, spec_of


def log_page(game: Game) -> Page:
    """
    >>> import dicebox
    >>> log_page(dicebox.new("sixes", ["Kai"]).play("pass")).blocks
    [Bullets(title='Round 1', items=['Kai passes.'])]
    """
    chapters = groupby(enumerate(log(game)), lambda told: chapter_of(game.rewind(told[0])))
    return Page(_("Log"), [Bullets(name, [line for _at, line in told]) for name, told in chapters])


def review_page(
    game: Game,
    folder: Folder | None = None,
    earlier: Iterable[str] = (),
    reader: str | None = None,
    *,
    as_typed: bool = False,
) -> Page:
    """A person's folder adds their grades, or the evening's other scenes.

    Its first words are about the `reader`. With `as_typed`, moves are in their notation.
    """
    from dicebox.analysis.reviews import review

    profile = folder and Profile(folder)
    if spec_of(game.kind).has_recap:
        return (profile.recap(game) if profile else recap_of(earlier, game)).page()
    found = (profile.review if profile else review)(game)
    return found.page(name=reader, as_typed=as_typed)


def review_work(match: Match, desk: Desk | None, *, as_typed: bool = False) -> Slow:
    match.begin_review()
    folder = desk.profile.folder if desk and not match.earlier else None
    return Slow(
        partial(review_page, match.game, folder, match.earlier, match.reader, as_typed=as_typed)
    )


def event_in_play(game: Game) -> str | None:
    programme = programme_of(game.kind)
    return programme.facing(game).event if programme and not game.over else None


def _rules(match: Match, _desk: Desk | None) -> Page:
    from dicebox.pages.sentences import markdown_sentences
    from dicebox.spec import rulebook

    sections = rulebook.topic(event_in_play(match.game) or match.game.kind, match.game)
    return Page(_("Rules"), [line for s in sections for line in markdown_sentences(s.markdown)])


def _code(match: Match, _desk: Desk | None) -> Page:
    return Page(
        _("Share"), [share(match.game)], _("Whoever pastes it into dicebox gets this game.")
    )


READINGS: dict[str, Callable[[Match, Desk | None], Outcome]] = {
    "log": lambda match, _desk: Slow(partial(log_page, match.game)),
    "review": review_work,
    "share": _code,
    "rules": _rules,
}
