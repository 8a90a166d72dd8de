import re
from collections import Counter

import pytest
from rich.console import Console
from rich.markdown import Markdown

import dicebox
from dicebox.core.language import LANGUAGES, speaking
from dicebox.games.decathlon.rules.events import EVENTS, awards
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.text import event_name
from dicebox.games.galilee.rules.board import read_board
from dicebox.games.galilee.rules.trip import CAPTURE_POINTS, GOAL, SQUARE_POINTS, SWAMP_COST, travel
from dicebox.spec.registry import KINDS
from dicebox.spec.rulebook import search, sections, topic
from scripts import rules_page


@pytest.fixture(params=LANGUAGES)
def language(request):
    with speaking(request.param):
        yield request.param


def text_of(key):
    return " ".join(topic(key)[0].markdown.split())


def example_of(key):
    return re.split(r"\*\*Ex[ae]mple\.\*\*", text_of(key))[1]


def numbers(text):
    return re.findall(r"\d+", text)


def played(game, script):
    """`script` is moves between commas, each with its dice after a slash."""
    for step in script.split(","):
        move, _, dice = step.partition("/")
        game = game.play(move, dice=[int(face) for face in dice.split()] or None)
    return game


def test_both_languages_have_the_same_sections_rulings_and_numbers():
    with speaking("fr"):
        french = sections()
    assert [(s.key, s.level) for s in french] == [(s.key, s.level) for s in sections()]
    for en, fr in zip(sections(), french, strict=True):
        assert en.markdown != fr.markdown
        assert en.markdown.count("dicebox's ruling:") == fr.markdown.count("Arbitrage de dicebox :")
        assert Counter(numbers(en.markdown)) == Counter(numbers(fr.markdown)), en.key


def test_the_rules_speak_of_plain_actions_and_not_of_code(language):
    quoted = {code for s in sections() for code in re.findall(r"`([^`\n]+)`", s.markdown)}
    assert quoted == set("O#~.")  # the signs of a board


def test_the_rulings_are_marked():
    rulings = {s.key: s.markdown.count("> **dicebox's ruling:**") for s in sections()}
    assert +Counter(rulings) == {
        "scoring": 1,
        "long-jump": 1,
        "shot-put": 1,
        "high-jump": 2,
        "pole-vault": 2,
        "moving": 3,
        "landing": 2,
        "throw": 2,
        "pool": 1,
        "scene": 9,
    }


def test_keys_are_unique_and_cover_games_and_events(language):
    keys = [section.key for section in sections()]
    assert len(keys) == len(set(keys))
    assert [s.key for s in sections() if s.level == 1] == list(KINDS)
    assert [key for key in keys if key in EVENTS] == list(EVENTS)
    assert [topic(key)[0].title for key in EVENTS] == list(map(event_name, EVENTS))


def test_sections_fit_a_narrow_pane_without_links_or_blanks(language):
    console = Console(width=54)
    for section in sections():
        assert section.markdown.startswith(f"{'#' * section.level} {section.title}\n")
        assert not re.search(r"\]\(|://|[{}]", section.markdown)
        with console.capture() as capture:
            console.print(Markdown(section.markdown))
        assert "…" not in capture.get()


def test_credits(language):
    assert "Reiner Knizia" in text_of("decathlon")
    assert "Charles-É. Jean" in text_of("galilee")
    assert "IMPACT" in text_of("sixes")


@pytest.mark.parametrize("key", EVENTS)
def test_each_event_states_the_engines_numbers(key):
    shape = EVENTS[key]
    if isinstance(shape, Bar):
        phrases = [f"**{shape.first}**", f"**{shape.rise}**", f"last bar is {shape.heights[-1]}"]
    elif hasattr(shape, "rethrows"):
        phrases = [f"**{shape.sets * shape.size} dice", f"**{shape.rethrows} rethrows**"]
    else:
        phrases = [f"**{shape.dice} dice"]
    assert [phrase for phrase in phrases if phrase not in text_of(key)] == []


MISSES = ",".join(["roll/1 1 1 1 1"] * 3)
# Each example's moves, the dice that its text must show, and its result.
EXAMPLES = {
    "100m": ("roll/6 6 2 1, roll/5 4 4 3, keep, roll/5 5 4 6, keep", 24),
    "long-jump": (
        "roll/1 1 2 5 6, keep 1 1 2, roll/3 4, keep 3, stop, roll/6 5 2 1, keep 5 6, roll/4 3,"
        "keep 3 4",
        18,
    ),
    "shot-put": ("roll/5, roll/4, roll/6, roll/3, stop, roll/6, roll/6, roll/1", 18),
    "high-jump": (f"skip, skip, roll/5 4 3 2 1, skip, {MISSES}", 14),
    "400m": ("roll/5 4, keep, roll/6 2, roll/4 4, keep, roll/3 3, keep, roll/5 2, keep", 30),
    "hurdles": ("roll/1 2 2 4 5, roll/6 6 4 3 2, keep", 21),
    "discus": ("roll/6 4 2 3 1, keep 4 6, roll/6 5 1, keep 6, stop", 16),
    "pole-vault": ("skip, roll 4/6 6 5 1, roll 3/5 4 3, skip, roll 1/1, roll 1/1, roll 1/1", 12),
    "javelin": ("roll/5 5 3 1 2 6, keep 3 5 5, roll/5 4 2, keep 5, roll/6 2", None),
    "1500m": (",".join(f"roll/{face}, keep" for face in "54354256"), 22),
}


@pytest.mark.parametrize("key", EVENTS)
def test_each_events_example_agrees_with_the_engine(key, language):
    script, result = EXAMPLES[key]
    game = played(dicebox.new("decathlon", ["Ada"], events=[key]), script)
    contest = game.position.current or game.position.done[0]
    assert contest.results == (result,)
    told = numbers(example_of(key))
    faces = iter(told)
    shown = [
        r.dice for r in game.history if not (isinstance(contest.shape, Bar) and {*r.dice} == {1})
    ]
    assert all(str(face) in faces for dice in shown for face in dice)
    if result is None:
        assert contest.marks == ((None,),)
    else:
        assert told[-1] == str(result)


def test_the_championship_and_order_examples(language):
    told = list(map(int, numbers(example_of("championship"))))
    assert awards(told[:4], "medals") == tuple(told[4:])
    game = played(dicebox.new("decathlon", ["Ada", "Bo"]), "roll/3, roll/3, roll/2, roll/5")
    assert game.turn == "Bo"


def test_the_examples_of_a_head_start_and_of_marks(language):
    start, ada, bo, total = map(int, numbers(example_of("head-start")))
    game = dicebox.new("decathlon", ["Bo", "Ada"], scores={"Ada": start})
    assert played(game, f"mark {ada}, mark {bo}").scores == {"Ada": total, "Bo": bo}
    second, third, impossible, result = numbers(example_of("marks"))
    game = dicebox.new("decathlon", ["Cleo"], events=["discus"])
    assert played(game, f"foul, mark {second}, mark {third}").scores == {"Cleo": int(result)}
    with pytest.raises(dicebox.IllegalMove):
        game.play(f"mark {impossible}")


def test_the_galilee_examples(language):
    board = read_board(topic("board")[0].markdown.split("```")[1])
    game = dicebox.new("galilee", ["Ada", "Bo"], order="seats")
    assert board == game.options.board
    game = game.play("roll", dice=[2, 3])
    assert game.position.trip.square
    trip = played(game, "roll/2 2, roll/5 1").position.trip
    assert (trip.slid, trip.clockwise, trip.end[0], trip.swamp) == (True, False, 1, True)
    assert travel(board, (0, 0), (0, 2), 2, 2).score_after(20) == 50
    assert travel(board, (0, 0), (0, 1), 2, 1).score_after(0) == 40
    assert travel(board, (0, 0), (0, 4), 2, 4).score_after(0) == 25
    for points in (SQUARE_POINTS, CAPTURE_POINTS, SWAMP_COST, GOAL):
        assert f"**{points}**" in text_of("landing")
    game = dicebox.new("galilee", ["Ada", "Bo"], order="seats", choose_left=True)
    trips = [played(game, f"roll/3 4, left {face}").position.trip for face in (3, 4)]
    assert [(trip.steps, trip.clockwise) for trip in trips] == [(4, False), (3, True)]


def test_the_sixes_example(language):
    assert "6 6 6 4 3 2" in example_of("effects")
    setup = {"pools": {"Kai": 6}, "foes": {"A": 1, "B": 1, "C": 1}}
    game = played(dicebox.new("sixes", ["Kai"], **setup), "roll/6 6 6 4 3 2")
    assert game.effects == 3
    assert played(game, "hit A, hit B, reposition").foes == {"A": 0, "B": 0, "C": 1}
    base = played(dicebox.new("sixes", ["Kai"], rule="base", **setup), "roll/6 6 6 4 3 2")
    assert (base.outcome, base.effects) == ("critical", 0)


def test_the_table_of_sixes_and_the_correction():
    rows = [line.strip("| ").split(" | ") for line in topic("odds")[0].markdown.splitlines()]
    two = [row for row in rows if row[0] == "2"]
    assert two[0][1:] == ["-", "2.8", "6.9", "11.6", "16.1"]
    assert two[1][1:] == ["20.1", "23.4", "26.0", "27.9", "29.1"]
    assert ["10", "-", "-", "-", "-", "<0.1"] in rows
    for pool in (4, 5):
        two_or_more = 1 - (5 / 6) ** pool - pool / 6 * (5 / 6) ** (pool - 1)
        assert f"{two_or_more:.1%} with {pool}" in text_of("odds")


@pytest.mark.parametrize("name", ["long-jump", "Long Jump", " SAUT  en longueur", "long_jump"])
def test_a_topic_by_key_or_title(name, language):
    assert [section.key for section in topic(name)] == ["long-jump"]


def test_a_game_gives_all_its_sections():
    keys = ["galilee", "moving", "landing", "board", "house-rule"]
    assert [section.key for section in topic("GALILÉE")] == keys
    assert topic("Compte tes 6") == topic("sixes")


@pytest.mark.parametrize(
    ("name", "nearest"), [("javlin", "javelin"), ("perche", "pole-vault"), ("haies", "hurdles")]
)
def test_a_mistyped_topic_gets_the_nearest(name, nearest):
    with pytest.raises(dicebox.SetupError, match=f"did you mean '{nearest}'"):
        topic(name)


def test_an_unrelated_topic_gets_no_suggestion():
    with pytest.raises(
        dicebox.SetupError, match=r"^no rules on 'zeppelin' \(choose from decathlon"
    ):
        topic("zeppelin")


def test_search_ignores_case_accents_markup_and_line_ends():
    assert [section.key for section in search("5 RETHROWS take away")] == ["100m", "400m", "1500m"]
    assert search("zeppelin") == ()
    assert search(" ") == sections()
    with speaking("fr"):
        assert [section.key for section in search("l’ELAN")] == ["long-jump"]


def test_the_manuals_page_is_current():
    assert rules_page.PAGE.read_text(encoding="utf-8") == rules_page.page()
