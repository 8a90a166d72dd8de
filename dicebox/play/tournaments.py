"""Every bot against every other, on the same dice from both seats."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from itertools import permutations
from typing import Any

import numpy as np
from attrs import define, evolve
from numpy.typing import NDArray

from dicebox.analysis.bots import Bot, ask, bot_label
from dicebox.analysis.results.simulation import Z_95, Estimate
from dicebox.analysis.results.tournament import Forfeit, Placing, Tournament
from dicebox.analysis.time_limit import check_seconds
from dicebox.core.checks import listed, one_of, whole_number
from dicebox.core.errors import IllegalMove, Message, SetupError
from dicebox.core.game import Game, check_game, start
from dicebox.core.history import History
from dicebox.core.language import _, translated
from dicebox.core.options import options_of
from dicebox.core.setup import BOT_NAMES, study_seed
from dicebox.core.work import listening, report
from dicebox.play.bot_process import BotFailure, BotProcess, illegal, names_code
from dicebox.saves.codes import share
from dicebox.spec.registry import coach_of, spec_of

Floats = NDArray[np.float64]

MAX_BOTS, MAX_GAMES = 64, 10_000
MAX_MOVES = 10_000  # of a game that neither bot ends
STRIKES, GAMES_PER_STRIKE = 3, 20  # a bot is retired for this many restarts, if that frequent


@define
class _Entrant:
    label: str
    bot: str | BotProcess
    games: int = 0
    strikes: int = 0
    had_a_choice: bool = False
    retired: Message | None = None
    not_loaded: Message | None = None

    def get_ready(self, *, afresh: bool = False) -> None:
        if isinstance(self.bot, str) or self.retired or self.not_loaded:
            return
        try:
            if not self.bot.running:
                self.bot.start()
            elif afresh:
                self.bot.forget()
        except BotFailure as failure:
            self.not_loaded = failure.message

    def begin(self, game: Game) -> None:
        self.games += 1
        if isinstance(self.bot, BotProcess):
            self.bot.begin(game)

    def play(self, game: Game, seconds: float) -> Game:
        self.had_a_choice |= len(game.moves) > 1
        if isinstance(self.bot, str):
            return game.play(ask(self.bot, game))
        try:
            return game.play(game.check(self.bot.choose(game, seconds), listed=True))
        except IllegalMove as error:
            raise illegal(error) from None
        except BotFailure as failure:
            if not self.bot.running:
                self._strike(failure.message)
            raise

    def _strike(self, why: Message) -> None:
        self.strikes += 1
        if self.strikes >= STRIKES and self.strikes * GAMES_PER_STRIKE > self.games:
            self.retired = Message("it was retired, since too often {why}", why=why)


def tournament(
    like: Game,
    bots: Iterable[str | Bot] | Mapping[str, str | Bot],
    n: int,
    *,
    seed: int | str | None = None,
    seconds: float = 1.0,
) -> Tournament:
    """Rank `bots` by `n` two-player games for each pair, set up like `like`.

    A bot is a built-in one's name, a function, or `"file.py:function"`; a mapping gives them
    names. Each pair plays the same duplicate dice from both seats, and `seed` repeats it all.
    A bot of yours runs in its own process, and forfeits a game in which it fails, makes an illegal
    move or takes over `seconds` for one. It is loaded anew for each rival and seat, so that it
    never meets dice that it remembers. This guards against accidents, and is no sandbox.

    >>> import dicebox
    >>> like = dicebox.new("decathlon", ["A", "B"], events=["hurdles"])
    >>> result = tournament(like, {"mine": lambda game: 1 / 0, "rules": "casual"}, 4)
    >>> [(placing.bot, placing.wins, placing.forfeits) for placing in result.ranking]
    [('rules', 4.0, 0), ('mine', 0.0, 4)]
    >>> result.forfeits[0].reason
    'it raised ZeroDivisionError: division by zero...'
    """
    opening, seed = _duel_like(check_game(like)), study_seed(seed)
    n = whole_number(Message("the number of games"), n, 1, MAX_GAMES)
    seconds, entrants = check_seconds(seconds), _entrants(bots)
    dice = np.random.default_rng(list(seed.encode()))
    deals = [opening.reseed(dice.bytes(16).hex()) for _deal in range(0, n, 2)]
    contest = _RoundRobin(entrants, deals, n, seconds)
    with ExitStack() as processes:
        for entrant in entrants:
            if isinstance(entrant.bot, BotProcess):
                processes.callback(entrant.bot.stop)
            entrant.get_ready()
        contest.play()

    ranked = contest.ranked()
    forfeits = contest.forfeits_among(ranked)
    placings = [contest.placing(own, ranked, forfeits) for own in ranked]
    placings.sort(key=lambda placing: (-placing.wins, placing.forfeits))
    all_forced = not (forfeits or any(entrant.had_a_choice for entrant in entrants))
    return Tournament(tuple(placings), forfeits, n, seed, all_forced, contest.not_loaded)


class _RoundRobin:
    """Game `number` of a pair is on deal `number // 2`, and an odd one swaps the seats."""

    def __init__(self, entrants: list[_Entrant], deals: list[Game], n: int, seconds: float) -> None:
        self._entrants, self._deals, self._n, self._seconds = entrants, deals, n, seconds
        self._shares = np.zeros((len(entrants), len(entrants), n))  # by bot, rival and game
        self._forfeits: dict[tuple[int, int, int], list[Forfeit]] = {}  # by seats and game

    @property
    def not_loaded(self) -> dict[str, Message]:
        return {each.label: each.not_loaded for each in self._entrants if each.not_loaded}

    def ranked(self) -> list[int]:
        loaded = [own for own, each in enumerate(self._entrants) if not each.not_loaded]
        if len(loaded) < 2:
            failures = "; ".join(
                _("{bot}: {reason}", bot=bot, reason=translated(why))
                for bot, why in self.not_loaded.items()
            )
            raise SetupError(
                "a tournament takes at least two bots that load. {failures}", failures=failures
            )
        return loaded

    def play(self) -> None:
        """One seating at a time, since all that a process may meet is each deal once."""
        seatings = list(permutations(self.ranked(), 2))
        done, total = 0, self._n * len(seatings) // 2
        report(done, total)
        for first, second in seatings:
            for number in range(first > second, self._n, 2):
                with listening(None):
                    self._play(first, second, number)
                report(done := done + 1, total)
        # A retired bot gives back its wins, or those who met it last would be ahead of the rest.
        for own, rival in permutations(self.ranked(), 2):
            if self._entrants[own].retired:
                for number in np.flatnonzero(self._shares[own, rival]).tolist():
                    first, second = sorted((own, rival), reverse=bool(number % 2))
                    self._play(first, second, number)

    def _play(self, first: int, second: int, number: int) -> None:
        seated = [self._entrants[first], self._entrants[second]]
        if not any(entrant.retired or entrant.not_loaded for entrant in seated):
            for entrant in seated:
                entrant.get_ready(afresh=number < 2)
        if not any(entrant.not_loaded for entrant in seated):
            shares, forfeits = _duel(self._deals[number // 2], seated, self._seconds)
            self._shares[[first, second], [second, first], number] = shares
            self._forfeits.pop((first, second, number), None)  # those of a game given back
            if forfeits:
                self._forfeits[first, second, number] = forfeits

    def forfeits_among(self, ranked: list[int]) -> tuple[Forfeit, ...]:
        games = (game for game in self._forfeits if game[0] in ranked and game[1] in ranked)
        return tuple(forfeit for game in games for forfeit in self._forfeits[game])

    def placing(self, own: int, ranked: list[int], forfeits: Iterable[Forfeit]) -> Placing:
        entrant, rivals = self._entrants[own], [rival for rival in ranked if rival != own]
        by_game = self._shares[own, rivals].sum(axis=0)
        return Placing(
            entrant.label,
            float(by_game.sum()),
            _rate(np.add.reduceat(by_game, range(0, self._n, 2)), self._n, len(rivals)),
            sum(forfeit.bot == entrant.label for forfeit in forfeits),
            entrant.retired is not None,
            {self._entrants[r].label: float(self._shares[own, r].sum()) for r in rivals},
        )


def _duel_like(like: Game) -> Game:
    """A new game for two people, with the same options and, if it has them, duplicate dice."""
    players, spec = like.players if len(like.players) == 2 else ("A", "B"), spec_of(like.kind)
    bare = start(type(like), players)
    if coach_of(bare).natural_goal(bare) != "win":
        raise SetupError("{game} has no rivals to rank", game=spec.title)
    options = like.options
    for option in options_of(like.options_type):
        is_set = getattr(options, option.name) != getattr(bare.options, option.name)
        if option.name == "duplicate":
            options = evolve(options, duplicate=True)
        elif option.shape == "per-player" and players != like.players and is_set:
            raise SetupError("a tournament takes {option} for two players", option=option.name)
    game = evolve(bare, options=options, history=History(like.opening(players, options)))
    if game.endless:
        raise SetupError("bots alone would never end this game: {why}", why=game.why_endless)
    return game


def _entrants(bots: Any) -> list[_Entrant]:
    given = listed(Message("bots"), bots.values() if isinstance(bots, Mapping) else bots, MAX_BOTS)
    if len(given) < 2:
        raise SetupError("a tournament takes at least two bots")
    entrants: dict[str, _Entrant] = {}
    for name, bot in zip(bots if isinstance(bots, Mapping) else given, given, strict=True):
        label, copy = bot_label(name) if callable(name) else str(name), 1
        while (unique := label if copy == 1 else f"{label} ({copy})") in entrants:
            copy += 1
        if callable(bot) or names_code(bot):
            entrants[unique] = _Entrant(unique, BotProcess(bot, unique, forgets=True))
        else:
            entrants[unique] = _Entrant(unique, one_of(Message("bot"), bot, BOT_NAMES))
    return list(entrants.values())


def _duel(game: Game, seated: list[_Entrant], seconds: float) -> tuple[Floats, list[Forfeit]]:
    """Each seat's share of the win, and any forfeits. A game that locks up is shared."""
    failed = {seat: entrant.retired for seat, entrant in enumerate(seated) if entrant.retired}
    for entrant in () if failed else seated:
        entrant.begin(game)
    while not (failed or game.seat is None or game.endless or len(game.history) > MAX_MOVES):
        try:
            game = seated[game.seat].play(game, seconds)
        except BotFailure as failure:
            failed[game.seat or 0] = failure.message
    if failed:
        return np.array([seat not in failed for seat in range(2)], float), [
            Forfeit(seated[seat].label, seated[1 - seat].label, share(game), why)
            for seat, why in failed.items()
        ]
    won = np.array([name in game.winners or not game.over for name in game.players])
    return np.asarray(won / won.sum()), []


def _rate(by_deal: Floats, n: int, rivals: int) -> Estimate:
    """Games on one deal are not independent, so they may count for fewer than they are."""
    games = n * rivals
    rate, sizes = float(by_deal.sum()) / games, rivals * np.minimum(2, np.arange(n, 0, -2))
    spread = float(((by_deal - rate * sizes) ** 2).sum()) / games**2
    freedom = len(sizes) - 1
    if not freedom or spread < 1e-12:
        return Estimate.of_rate(rate, len(sizes))
    student = Z_95 + 2.4 / freedom + 3 / freedom**2  # nearly t: few deals tell their spread badly
    count = rate * (1 - rate) / spread * freedom / len(sizes) * (Z_95 / student) ** 2
    return Estimate.of_rate(rate, max(1, min(games, round(count))))
