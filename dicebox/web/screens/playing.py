"""A screen with a game on it, whether at a table or of one's own."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from dicebox.analysis.bots import ask
from dicebox.analysis.reviews import review
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.games.sixes.recap import Recap
from dicebox.pages.controls import Controls
from dicebox.pages.html import draw_page
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import name
from dicebox.pages.report import Page
from dicebox.pages.words import verdict
from dicebox.play import commentary
from dicebox.play.match import Match, advice_for, recap_of, refuse
from dicebox.play.screen import replay_bar
from dicebox.play.taps import Taps
from dicebox.saves.aids import HINTS, key_before
from dicebox.saves.codes import share
from dicebox.saves.format import dumps
from dicebox.spec.drawing import click_scheme_of, draw_game
from dicebox.spec.registry import narrator, spec_of, tell_last, title_of
from dicebox.web.screens import board, keypad
from dicebox.web.screens.parts import (
    button,
    copyable,
    icon_link,
    link,
    section,
    tool,
    top,
)
from dicebox.web.screens.place import Place, Screen, Tap

MOVES = ("play", "pick", "plan", "correct", "pools", "sequel", "undo", "step")  # for `Taps`
BEAT_MS = 900  # for which a throw is seen before its forced move


def review_page(game: Game, reader: str | None) -> Page:
    """Its first words are about the reader, if they played."""
    found = review(game)
    page = found.page(game)
    return evolve(page, blocks=[found.summary(reader), *page.blocks[1:]])


class Playing(Place):
    taps: Taps
    path, back = "", "/"
    _review: tuple[Game, Html] | None = None

    @property
    def match(self) -> Match:
        return self.taps.match

    @property
    def title(self) -> str:
        return title_of(self.match.game.kind)

    @property
    def is_open_book(self) -> bool:
        """Whether its seed may be known, and so its review, its code and its file."""
        return self.match.game.over

    @property
    def reader(self) -> str | None:
        """The player who holds this phone, if there is only one."""
        return None

    def take_up(self, match: Match) -> None:
        self.taps, self._keypad = Taps(match), keypad.Keypad(match)

    async def open(self, panel: str) -> None:
        game = self.match.game
        self.panel, self.taps.replayed = panel, 0
        is_known = self._review and self._review[0] == game
        if panel == "review" and (self.is_open_book or self._has_recap) and not is_known:
            self.browser.think("review", partial(self._work_out_review, game))

    async def _work_out_review(self, game: Game) -> None:
        if self._has_recap:
            page = (await self.recap(game)).page()
        else:
            page = await self.browser.gate.think(partial(review_page, game, self.reader))
        self._review = game, board.review_cards(page)

    @property
    def _has_recap(self) -> bool:
        return spec_of(self.match.game.kind).has_recap

    async def recap(self, game: Game) -> Recap:
        return await self.browser.gate.think(partial(recap_of, self.match.earlier, game))

    # Taps.

    async def obey(self, tap: Tap) -> None:
        match, game = self.match, self.match.game
        if tap.do == "download" and self.is_open_book:
            self.browser.download = {"name": f"dicebox-{game.kind}.json", "text": dumps(game)}
        elif tap.do == "replay" and tap.value.isdecimal() and len(tap.value) < 10:
            self.taps.replayed = min(int(tap.value), len(game.history))
        elif tap.do == "way" and match.allows_typed_dice:
            await self.change(partial(keypad.set_way, match, tap.value))
        elif tap.do == "key" and tap.revision == self.taps.revision and self._keypad.is_open:
            self._keypad.press(tap.value)
        elif tap.do == "hint" and tap.revision == self.taps.revision:
            await self._ask_for_hint()
        elif tap.do == "step" and tap.revision == self.taps.revision and match.bot_to_move:
            move = await self.browser.gate.think(partial(ask, game.bots[str(game.turn)], game))
            await self.change(lambda: match.publish(game.play(move)))
        elif tap.do in MOVES and not (tap.do == "step" and match.bot_to_move):
            self.taps.refusal = ""
            await self.change(partial(self._move, tap))
            if self.taps.refusal:
                self.browser.tell(self.taps.refusal, "refused")

    async def change(self, act: Callable[[], None]) -> None:
        """Do what may change the game."""
        act()

    def _move(self, tap: Tap) -> None:
        taps, match, game = self.taps, self.match, self.match.game
        if tap.do == "play" and tap.revision == taps.revision and match.my_turn and match.real_dice:
            if tap.value == keypad.TYPED:
                self._keypad.play()
                return
            meant = click_scheme_of(game).compose(game, tap.value, taps.hand, tap.fields)
            if self._keypad.takes(game.check(meant)):
                return
        taps.tap(tap.do, tap.value, tap.fields, tap.revision)

    async def _ask_for_hint(self) -> None:
        match, game = self.match, self.match.game
        refuse(match.why_no_hint)
        await self.change(partial(match.note_aid, HINTS))
        await self.browser.flush()

        async def show() -> None:
            advice = await self.browser.gate.think(partial(advice_for, game))
            if match.show_hint(game, advice):
                match.pick_for(advice[0].move)

        self.browser.think("hint", show)

    # What a kind of game adds.

    def tools(self) -> Content:
        """Beside the title."""
        return None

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

    def idle(self) -> Content:
        """In place of the moves, when it is not this screen's turn."""
        return None

    def again(self) -> Content:
        """The way to another game, when this one is over."""
        return None

    def extra(self) -> Content:
        """Under the game."""
        return None

    # Drawing.

    def draw(self) -> Screen:
        game = self.match.game
        match self.panel:
            case "rules":
                return self.aside(_("Rules"), board.rules(game))
            case "review" if self.is_open_book or self._has_recap:
                done = self._review and self._review[1]
                return self.aside(self._review_name(), self.patience("review") or done)
            case "share" if self.is_open_book:
                return self.aside(_("Share"), self.sharing())
            case "replay" if self.is_open_book:
                return self._replay()
        return self._game()

    def aside(self, title: str, *content: Content) -> Screen:
        """A panel, from which Back leads to the game."""
        roof = top(title, self.path, aside=self.title)
        return Screen(title, [roof, tag("div.stack", content)], revision=self.taps.revision)

    def patience(self, about: str) -> Content:
        return tag("p.lead.thinking", _("Thinking…")) if self.browser.is_thinking(about) else None

    def _review_name(self) -> str:
        return _("Recap") if self._has_recap else _("Review")

    def sharing(self) -> Content:
        url = f"{self.browser.gate.home}/g#{share(self.match.game)}"
        about = tag("p.aside", _("Whoever opens this link can replay the game."))
        return [
            section(_("A link to this game"), about, copyable(url, _("Copy the link"))),
            button("download", _("Download as JSON")),
        ]

    def _replay(self) -> Screen:
        bar = replay_bar(self.taps)
        game = self.match.game.rewind(bar["at"])
        roof = top(_("Replay"), self.path, aside=narrator(game.kind).whereabouts(game))
        body = [roof, board.totals(game), tag("div.stage", draw_game(game))]
        return Screen(
            _("Replay"), body, ".game.replaying", tell_last(game), self.taps.revision, None, bar
        )

    def _game(self) -> Screen:
        taps, match, game = self.taps, self.match, self.match.game
        own = taps.controls(keypad=True)
        moves, fields = board.split_bar(own.bar)
        advice = match.hint.page(game) if match.hint else None
        hint = tag("div.hint", draw_page(advice)) if advice else None
        ways = keypad.ways(match) if self.offers_real_dice and not game.over else None
        picture = self.picture(Controls([hint, ways, fields], own.targets, own.planned))
        has_story = self._has_recap and not game.over and (game.history or key_before(game.tags))
        story = link(f"{self.path}/review", ".button.quiet", _("Recap")) if has_story else None
        thrown = flags(tumbling=not game.over and game.history and game.history[-1].dice)
        rules = icon_link(f"{self.path}/rules", "rules", _("Rules"))
        body = [
            top(
                self.title,
                self.back,
                rules,
                self.tools(),
                aside=narrator(game.kind).whereabouts(game),
            ),
            self.totals(),
            tag(f"div.stage{thrown}", self.stage(picture), story, self.extra()),
            self._ending(moves) if self.is_open_book else self._dock(moves, own),
        ]
        said = advice.finding if advice else self.news()
        wait = BEAT_MS if taps.steps_by_itself and self.browser.is_content else None
        look = f".game{flags(mine=match.my_turn, over=game.over)}"
        return Screen(self.title, body, look, said, taps.revision, wait)

    def _ending(self, moves: Content) -> Html:
        panels = {"review": self._review_name(), "replay": _("Replay"), "share": _("Share")}
        links = (link(f"{self.path}/{key}", ".button", label) for key, label in panels.items())
        again = [button("undo", _("Undo")), moves] if moves else self.again()  # a game master's
        game = self.match.game
        why = tag("span.aside", commentary.ending(game))
        said = tag("p.verdict", name(self.verdict()), " ", why)
        return tag("div.dock", said, tag("div.moves", again), tag("div.moves.lesser", links))

    def _dock(self, moves: Content, own: Controls) -> Html:
        """It grows upwards, so the aids are at its foot."""
        picks = any(click.do == "pick" for click in own.targets.values())
        state = _("Tap the dice to keep.") if picks else self.state()
        line = tag("div.state-line", tag("p.state", state, " ", self.clock()), self.aids())
        if self._keypad.is_open:
            return tag("div.dock", self._keypad.draw(), line)
        return tag("div.dock", tag("div.moves", moves or self.idle()), line)

    def aids(self) -> Content:
        """Each keeps its place all through the game, so that none slides under a thumb."""
        match = self.match
        thinking = flags(thinking=self.browser.is_thinking("hint"))
        hint = tool("hint", _("Hint"), thinking, ready=not match.why_no_hint)
        undo = tool("undo", _("Undo"), ready=not match.why_no_undo)
        return hint if match.allows_hints else None, undo if self.offers_undo else None

    @property
    def offers_undo(self) -> bool:
        return self.match.allows_undo

    @property
    def offers_real_dice(self) -> bool:
        return self.match.allows_typed_dice
