"""Driving the app as a person would: keys in, the screen's text out."""

import asyncio
import re
from contextlib import asynccontextmanager

from textual.events import Key, Paste

import dicebox
from dicebox.analysis.bots import casual
from dicebox.disk.files import home
from dicebox.games.decathlon.tray import places_of
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.profile.settings import Settings
from dicebox_tui.app import DiceboxApp
from dicebox_tui.internals import screen_rows, toasts


def keys_for(game, move=None):
    """The keys that make a move in this position; without one, a single key that makes any."""
    if move is None and len(game.moves) > 1 and game.moves[0].verb == "keep":
        return ["k"]
    move = game.check(move or casual(game))
    if len(game.moves) == 1 or game.kind == "sixes":
        return ["enter"]
    if move.verb == "left":
        return [str(game.dice.index(move.faces[0]) + 1)]
    if move.faces:
        return [*(str(place + 1) for place in sorted(places_of(game, move))), "enter"]
    return [str(move.number or move.verb[0])]


def typed_for(game):
    """That single key, as a terminal sends it."""
    [key] = keys_for(game)
    return "\r" if key == "enter" else key


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def game(self):
        return self.app.main.front.game

    @property
    def rows(self):
        return [strip.text for strip in screen_rows(self.app)]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def words(self):
        """The screen without borders or line breaks."""
        return " ".join(re.sub("[│╭╮╰╯─]", " ", self.text).split())

    @property
    def toasts(self):
        return " ".join(toasts(self.app))

    async def settle(self):
        await self.pilot.pause(0)
        while any(not worker.is_finished for worker in self.app.workers):
            await self.app.workers.wait_for_complete()
        await self.pilot.pause(0)

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                await self.pilot.pause()

    async def burst(self, *keys):
        """Keys that arrive all at once, as over a slow link."""
        for key in keys:
            self.app.post_message(Key(key, key if len(key) == 1 else None))
        taken = asyncio.Event()
        self.app.call_later(taken.set)
        await taken.wait()
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def choose(self, move=None):
        """Make one move of the person whose turn it is, or hurry the bots."""
        game = self.game
        await self.burst(*(["f"] if game.turn in game.bots else keys_for(game, move)))

    async def type(self, text):
        await self.pilot.press(*text)
        await self.settle()

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await self.burst()

    async def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        await self.pilot.click(offset=(row.index(text), y))
        await self.settle()

    def advertised(self):
        """The commands that the footer shows now, by label."""
        commands = self.app.screen.commands()
        return [c for c in commands if c.shown and f"{c.written} {c.label}" in self.rows[-1]]


@asynccontextmanager
async def playing(*games, size=(80, 24), **options):
    options.setdefault("defaults", Settings(animation=False))
    app = DiceboxApp(Profile(Folder(home())), incoming=dicebox.Session(games), **options)
    async with app.run_test(size=size) as pilot:
        player = Player(app, pilot)
        await pilot.pause()
        await player.settle()
        yield player


def decathlon(event, players=("Ada",), **options):
    return dicebox.new("decathlon", players, events=[event], order="seats", seed=1, **options)
