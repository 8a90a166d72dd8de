"""The Decathlon in a notebook: the track, with its dice or its podium, and the score sheet."""

from dicebox.core.dice import Dice
from dicebox.core.language import _
from dicebox.core.lineup import Lineup
from dicebox.games.decathlon import commentary, text
from dicebox.games.decathlon.differences import summary
from dicebox.games.decathlon.html_sheet import medal, score_sheet
from dicebox.games.decathlon.rules.events import HONOURS, shape_of
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.rules.rounds import Rounds
from dicebox.games.decathlon.rules.shapes import Run
from dicebox.games.decathlon.tray import Tray, ended_an_event, mark_to_beat, podium, tray
from dicebox.pages.controls import Controls
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import card, die, last_move, name, note
from dicebox.pages.words import verdict

UNTHROWN = "unthrown"
NAMES_ON_A_STEP = 3


def draw(game: Decathlon, controls: Controls) -> Html:
    title = _("Decathlon Championship") if game.options.scoring == "medals" else text.title()
    lying = tray(game)
    throw = _dice(game, lying, controls), tag("div.said", _last_move(game))
    if game.over:
        felt = tag("div.felt.track", _podium(game), throw)
    elif lying.event == game.event:
        felt = tag("div.felt.track", _event(game), throw)
    else:  # an event's last dice stay under its own name, and the next event comes after them
        ended = tag("div.banner", tag("b.event", text.event_name(lying.event)))
        felt = tag("div.felt.track", ended, throw, tag("div.next", _event(game)))
    turn = None if game.over else tag("b", verdict(game))
    rules = game.options.house_rules
    house = note(name(" ".join(summary(rules, game.options.events)))) if rules else None
    bar = tag("div.bar", turn, controls.fields)
    return card(title, text.whereabouts(game), felt, bar, score_sheet(game), house)


def _event(game: Decathlon) -> Content:
    contest, event = game.position.current, str(game.event)
    facts = [text.situation(contest) if isinstance(contest, Contest) else _("Roll-off")]
    if isinstance(contest, Contest) and (best := mark_to_beat(contest)):
        facts.append(_("To beat: {mark} ({name})", mark=best[0], name=game.players[best[1]]))
    if stakes := commentary.stakes(game):
        facts.append(stakes)
    chips = ([" ", tag("span.chip", fact)] for fact in facts)
    return (
        tag("div.banner", tag("b.event", text.event_name(event)), chips),
        tag("div.rule", commentary.rule(game)),
    )


def _last_move(game: Decathlon) -> str:
    """With the event's winner, if it has ended one."""
    rivals = len(game.players) > 1 and ended_an_event(game)
    won = f" {text.event_verdict(game, game.players)}" if rivals else ""
    return last_move(game, text.tell) + won


def _dice(game: Decathlon, lying: Tray, controls: Controls) -> Html:
    shape = shape_of(lying.event)
    rolled_off = bool(game.history) and isinstance(game.undo().position.current, Lineup)
    worth = shape.worth if isinstance(shape, Run) and not rolled_off else sum

    def drawn(face: int, look: str) -> Html:
        return die(face, look + flags(penalty=worth([face]) < 0))

    groups = []
    if run_up := _run_up(game, lying):
        groups.append(_group(_("Run-up"), [drawn(face, ".kept") for face in run_up]))
    if lying.kept:
        kept = [drawn(face, ".kept") for face in lying.kept]
        groups.append(_group(f"{_('Kept')} · {worth(lying.kept)}", kept))
    if lying.loose:
        loose = [
            controls.over(place, drawn(face, flags(thrown=True, forbidden=face in lying.forbidden)))
            for place, face in enumerate(lying.loose)
        ]
        whole = isinstance(shape, Run | Bar) and len(loose) > 1
        groups.append(_group(_("Thrown") + f" · {worth(lying.loose)}" * whole, loose))
    if lying.unthrown:
        waiting = tag("span", [die(None)] * lying.unthrown)
        groups.append(_group("", controls.over(UNTHROWN, waiting)))
    theirs = not game.over and lying.seat != game.seat
    owner = tag("div.label", text.dice_of(game.players[lying.seat])) if theirs else None
    return tag("div.tray", groups, owner)


def _run_up(game: Decathlon, lying: Tray) -> Dice:
    contest = (game.undo() if lying.finish else game).position.current
    return contest.attempt.run_up if isinstance(contest, Rounds) else ()


def _group(label: str, dice: Content) -> Html:
    return tag("div.group", tag("div.dice", dice), tag("div.label", label))


def _podium(game: Decathlon) -> Content:
    steps = []
    for place, seats in podium(game):
        names = [tag("div", name(game.players[seat])) for seat in seats[:NAMES_ON_A_STEP]]
        if len(seats) > NAMES_ON_A_STEP:
            names.append(tag("div", f"+{len(seats) - NAMES_ON_A_STEP}"))
        block = tag("div.block", medal(HONOURS[place]), " ", tag("b", game.standing[seats[0]]))
        steps.append(tag(f"div.step.place{place + 1}.metal{place + 1}", names, block))
    return tag("div.banner.centred", tag("b.event", verdict(game))), tag("div.podium", steps)
