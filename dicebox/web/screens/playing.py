"""A screen with a game on it, whether at a table or of one's own."""

import asyncio
import re
import unicodedata
from collections.abc import Mapping
from datetime import datetime
from functools import partial

from attrs import evolve

from dicebox.core.errors import DiceboxError, IllegalMove
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.pages.controls import Controls
from dicebox.pages.html import draw_page
from dicebox.pages.markdown import as_markdown
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import name
from dicebox.pages.report import Page
from dicebox.pages.words import verdict
from dicebox.play import commentary
from dicebox.play.actions import actions_of
from dicebox.play.desk import Desk
from dicebox.play.match import Match, refuse
from dicebox.play.outcomes import OVERTAKEN, Action, Outcome
from dicebox.play.race import can_be_raced
from dicebox.play.real_dice import way_form
from dicebox.play.screen import action_button, replay_bar, scene_panel
from dicebox.play.taps import Taps
from dicebox.saves.aids import ANSWERED, rival_key
from dicebox.saves.codes import share
from dicebox.saves.format import dumps
from dicebox.spec.drawing import draw_game
from dicebox.spec.registry import chapter_of, narrator, spec_of, tell_last, title_of
from dicebox.web.screens import board
from dicebox.web.screens.asking import WORK, Asking
from dicebox.web.screens.keypad import NO_MARK, Keypad, ways
from dicebox.web.screens.parts import button, copyable, icon, icon_link, link, section, top
from dicebox.web.screens.place import Screen, Tap

BEAT_MS = 900  # for which a throw is seen before its forced move, or a bot's

# Where actions go. Any other is folded away under the game.
AIDS = ("hurry", "hint", "undo")  # icons, which keep their places so that none slides under a thumb
AT_HAND = ("log", "correct", "redo", "house")
# These go above a rematch, which thus stays under the thumb.
ANSWERS = ("terms", "decline", "begin", "take-back")
OWN_PANELS = ("rules", "share", "chat")

Actions = Mapping[str, Action]


class Playing(Asking):
    taps: Taps
    desk: Desk | None = None
    path, back, _code_shown = "", "/", ""

    @property
    def match(self) -> Match:
        return self.taps.match

    @property
    def title(self) -> str:
        return title_of(self.match.game.kind)

    @property
    def is_at_rest(self) -> bool:
        """Whether no move is to come, so that the game can be replayed."""
        return self.match.game.over

    def actions(self) -> Actions:
        return actions_of(self.match, self.desk, self.browser.shelf)

    def take_up(self, match: Match) -> None:
        self.taps = self.panels = Taps(match, self.actions)

    async def open(self, panel: str) -> None:
        """An action that opens something has an address, so that Back closes it."""
        self.panel, self.taps.replayed, self._code_shown = panel, 0, ""
        self.taps.close()
        self.browser.stop_thinking(WORK)
        if panel == "house":
            self.browser.shelf = await asyncio.to_thread(lambda: self.browser.profile.house_rules())
        action = self.actions().get(panel)
        try:
            if panel == "share" and not self.match.why_no_share:
                self._code_shown = await asyncio.to_thread(share, self.match.game)
            elif action and action.opens and action.group != "scene" and panel not in OWN_PANELS:
                await self.do(partial(self.taps.act, action, {}))
        except DiceboxError as error:
            self.browser.refuse(error)
            self.browser.go(self.path, push=False)

    async def _download(self) -> None:
        page, game = self.taps.page, self.match.game
        if page is None:
            refuse(self.match.why_no_share)
        async with self.browser.gate.turn_to_load:
            text = await asyncio.to_thread(lambda: as_markdown(page) if page else dumps(game))
        name = f"{_file_name(game)}.{'md' if page else 'json'}"
        self.browser.download = self.browser.gate.offer_file(name, text)

    # Taps.

    async def obey(self, tap: Tap) -> None:
        taps = self.taps
        if tap.do == "download":
            await self._download()
        elif tap.do == "way" and "dice" in self.actions():
            await self.do(partial(self._set_way, tap.value))
        elif tap.do == "key":
            await self._press(tap)
        elif not (tap.do == "step" and self.browser.is_thinking(WORK)):
            was_asking = taps.form is not None
            act = partial(taps.tap, tap.do, tap.value, tap.fields, tap.revision)
            await self.do(act, sends=tap.do == "send")
            if was_asking and not (taps.form or self.browser.destination):
                self.panel = ""  # and no new visit, which would stop the work that the form began
                self.browser.readdress(self.path)

    def _set_way(self, way: str) -> Outcome:
        outcome: Outcome = way_form(self.match).send({"dice": way})
        return outcome

    async def _press(self, tap: Tap) -> None:
        taps = self.taps
        form = taps.form or (taps.typing if tap.revision == taps.revision else None)
        if not (form and (keypad := Keypad.of(form))):
            raise IllegalMove(OVERTAKEN)
        if tap.value == "erase" and not keypad.keys:
            taps.unchoose()
        keypad.press(tap.value)
        if keypad.keys == [NO_MARK]:
            await self.obey(evolve(tap, do=form.do, fields={}))

    # What a kind of game adds.

    def tools(self) -> Content:
        """Beside the title."""
        return None

    def whereabouts(self) -> str:
        game = self.match.game
        where = narrator(game.kind).whereabouts(game)
        if not spec_of(game.kind).sequel:
            return where
        scene = _("Scene {number}", number=self.scene_number)
        return " · ".join([scene, where] if game.over else [scene, chapter_of(game), where])

    @property
    def scene_number(self) -> int:
        return len(self.match.earlier) + 1

    def totals(self) -> Html:
        return board.totals(self.match.game)

    def picture(self, controls: Controls) -> Html:
        return draw_game(self.match.game, controls)

    def news(self) -> str:
        """For a screen reader."""
        game = self.match.game
        lead = commentary.new_leader(game.undo(), game) if game.history else ""
        return " ".join(filter(None, [tell_last(game), lead, self.verdict()]))

    def verdict(self) -> str:
        return verdict(self.match.game)

    def stage(self, picture: Html) -> Content:
        return picture

    def state(self) -> Content:
        """Under the moves."""
        return name(self.verdict())

    def clock(self) -> Content:
        return None

    def again(self) -> Content:
        """The way on from a game at rest, beside its actions."""
        return None

    def coming(self) -> Content:
        """What is said of the next game, above those actions."""
        return None

    def deletion(self) -> Html | None:
        """Folded away, far from any keypad."""
        return None

    def extra(self) -> Content:
        """Under the game."""
        return None

    # Drawing.

    def draw(self) -> Screen:
        taps, actions = self.taps, self.actions()
        if taps.form:
            return self.form_screen(taps.form, self.path, taps.revision)
        match self.panel:
            case "rules":
                return self.aside(_("Rules"), board.rules(self.match.game))
            case "share" if self._code_shown:
                return self.aside(_("Share"), self.sharing())
            case "standings" if (standings := self.match.standings) is not None:
                return self.aside(_("Standings"), board.standings_card(standings))
            case "replay" if self.is_at_rest:
                return self._replay()
            case panel if panel in actions and (taps.page or self.patience()):
                done = taps.page and board.review_cards(taps.page)
                is_story = panel == "review" and actions[panel].follows
                keeping = _keeping(taps.page) if taps.page and is_story else None
                return self.aside(actions[panel].label, keeping, done or self.patience())
        return self._game(actions)

    def aside(self, title: str, *content: Content) -> Screen:
        """A panel, from which Back leads to the game."""
        roof = top(title, self.path, aside=self.title)
        return Screen(title, [roof, tag("div.stack", content)], revision=self.taps.revision)

    def offer(self, actions: Actions, *ids: str, look: str = "") -> list[Html]:
        """Those of these actions that can be done just now."""
        return [
            link(f"{self.path}/{action.id}", f".button{look}", action.label, data_action=action.id)
            if action.opens
            else action_button(action, f".button{look}")
            for action in map(actions.get, ids)
            if action and not action.refusal
        ]

    def sharing(self) -> Content:
        gate, code = self.browser.gate, self._code_shown
        if gate.is_open:
            title, about = (
                _("A link to this game"),
                _("Whoever opens this link can replay the game."),
            )
            copy = copyable(f"{gate.home}/g#{code}", _("Copy the link"))
        else:
            title, about = _("Its code"), _("Whoever pastes it into dicebox gets this game.")
            copy = copyable(code, _("Copy the code"))
        if can_be_raced(game := self.match.game):
            about = (
                _("Send it back to {name}, who then sees both runs.", name=lane.rival)
                if (lane := self.match.lane) and rival_key(game.tags) and ANSWERED not in game.tags
                else _("Send it to a friend, who can race it on the same dice.")
            )
        download = button("download", _("Download as JSON"))
        return section(title, tag("p.aside", about), copy), download

    def _replay(self) -> Screen:
        bar = replay_bar(self.taps)
        game = self.match.game.rewind(bar["at"])
        roof = top(_("Replay"), self.path, aside=narrator(game.kind).whereabouts(game))
        body = [roof, board.totals(game), tag("div.stage", draw_game(game))]
        return Screen(
            _("Replay"), body, ".game.replaying", tell_last(game), self.taps.revision, None, bar
        )

    def _game(self, actions: Actions) -> Screen:
        taps, match, game = self.taps, self.match, self.match.game
        own = taps.controls()
        advice = match.hint.page(game) if match.hint else None
        under_the_dice = [
            tag("div.hint", draw_page(advice)) if advice else None,
            ways(match) if "dice" in actions and not game.over else None,
            own.fields,
            scene_panel(taps, actions.values(), own.folded),
        ]
        picture = self.picture(evolve(own, fields=under_the_dice))
        thrown = flags(tumbling=not game.over and game.history and game.history[-1].dice)
        rules = icon_link(f"{self.path}/rules", "rules", _("Rules")) if "rules" in actions else None
        where, standings = self.whereabouts(), game.over and match.standings
        league = board.standings_card(standings) if standings else None
        body = [
            top(self.title, self.back, rules, self.tools(), aside=where),
            self.totals(),
            tag(
                f"div.stage{thrown}",
                self.stage(picture),
                league,
                self._others(actions),
                self.extra(),
            ),
            self._ending(actions) if self.is_at_rest else self._dock(actions, own),
        ]
        said = advice.finding if advice else self.news()
        steps = taps.steps_by_itself and self.browser.is_content and not self.patience()
        look = f".game{flags(mine=match.my_turn, over=game.over)}"
        wait, is_a_sheet = BEAT_MS if steps else None, match.real_dice and not game.over
        return Screen(self.title, body, look, said, taps.revision, wait, awake=is_a_sheet)

    def _others(self, actions: Actions) -> Html:
        placed = {*AIDS, *AT_HAND, "rules", "dice", "chat", "finish", "take-back"}
        placed |= {"rematch"} if self.is_at_rest and "next" not in actions else set()
        placed |= {"stronger", "next", "review", "share", *ANSWERS} if self.is_at_rest else set()
        ids = [a.id for a in actions.values() if a.group not in ("scene", "table")]
        rest = self.offer(actions, *(each for each in ids if each not in placed))
        rest += filter(None, [self.deletion()])
        more = rest and tag("details.fold", tag("summary", _("More")), tag("div.actions", rest))
        return tag("div.others", tag("div.moves.lesser", self.offer(actions, *AT_HAND)), more)

    def _ending(self, actions: Actions) -> Html:
        said = name(self.verdict()), " ", tag("span.aside", commentary.ending(self.match.game))
        onward = self.offer(actions, "next" if "next" in actions else "rematch", look=".primary")
        moves = self.offer(actions, "undo", "stronger"), onward, self.again()
        standings = self.match.standings if self.match.game.over else None
        replay = link(f"{self.path}/replay", ".button", _("Replay"))
        links = self.offer(actions, "review"), replay, self.offer(actions, "share")
        return tag(
            "div.dock",
            tag("p.verdict", said),
            link(f"{self.path}/standings", ".tally", name(standings.line())) if standings else None,
            tag("div.moves.lesser", self.offer(actions, *ANSWERS)),
            self.coming(),
            tag("div.moves", moves),
            tag("div.moves.lesser", links),
        )

    def _dock(self, actions: Actions, own: Controls) -> Html:
        """It grows upwards, so the aids are at its foot."""
        picks = any(click.do == "pick" for click in own.targets.values())
        state: Content = _("Tap the dice to keep.") if picks else self.state()
        if self.taps.chosen and self.taps.typing:
            state = name(self.taps.typing.form.title)  # the move whose dice are being typed
        look = f".tool{flags(thinking=self.browser.is_thinking(WORK))}"
        aids = (
            action_button(actions[a], look if a == "hint" else ".tool", icon(a))
            for a in AIDS
            if a in actions
        )
        mend = self.match.real_dice and "correct" in actions
        mending = (
            icon_link(f"{self.path}/correct", "pad", actions["correct"].label) if mend else None
        )
        line = tag("div.state-line", tag("p.state", state, " ", self.clock()), mending, aids)
        if keypad := Keypad.of(self.taps.typing):
            return tag("div.dock", keypad.draw(may_go_back=bool(self.taps.chosen)), line)
        offers = self.offer(actions, "finish", "take-back")
        return tag("div.dock", tag("div.moves", own.moves, offers), line)


def _keeping(story: Page) -> Html:
    ways = button("download", _("Download it")), copyable(as_markdown(story), _("Copy the text"))
    return tag("details.fold", tag("summary", _("Keep the whole story")), tag("div.actions", ways))


def _file_name(game: Game) -> str:
    """It goes in a header and on any disk, so it holds only plain letters."""
    words = unicodedata.normalize("NFKD", " ".join([game.kind, *game.players[:3]])).lower()
    plain = re.findall("[a-z0-9]+", words.encode("ascii", "ignore").decode())
    return "-".join([*plain[:8], f"{datetime.now():%Y-%m-%d-%H%M%S}"])
