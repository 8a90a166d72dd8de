import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import dicebox
from dicebox.analysis.bots import casual, random
from dicebox.analysis.results import Account, Review
from dicebox.core.language import LANGUAGES, speaking
from dicebox.pages.blocks import round_levels
from dicebox.pages.html import draw_page
from dicebox.pages.markup import tag

HOSTILE = ['<script>alert("x")</script>', "\"'><img src=x onerror=y>&amp;"]


def tree(value):
    """The view, parsed strictly: unbalanced markup fails."""
    [[root], _text] = ElementTree.fromstring(f"<a>{value._repr_html_()}</a>")
    root.remove(root.find("style"))
    return root


def having(root, name):
    return [node for node in root.iter() if f"dx-{name}" in node.get("class", "").split()]


def words(node):
    return " ".join("".join(node.itertext()).split())


def texts(root, name):
    return [words(node) for node in having(root, name)]


def played(game, moves, bot=random):
    for _ in range(moves):
        game = game if game.over else game.play(bot(game))
    return game


def everything(names):
    duel = dicebox.new("decathlon", names, events=["hurdles"], seed=2)
    finished = dicebox.autoplay(duel, "random")
    scene = dicebox.new("sixes", names, foes=dict.fromkeys(names, 2))
    scene = scene.play("roll", dice=[6, 6, 6, 1]).play(f"tactic: {names[0]}")
    galilee = played(dicebox.new("galilee", names, seed=1), 6)
    simulation = dicebox.simulate(duel, 50, "casual", seed=names[0])
    return [
        *(duel, finished, scene, galilee, dicebox.Session([scene, galilee])),
        *(dicebox.advise(scene), dicebox.chances(duel), dicebox.review(finished)),
        *(finished.history, dicebox.review(scene)),
        *(simulation, simulation.distribution(names[0])),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_view_is_self_contained_and_shows_names_as_text(language):
    with speaking(language):
        for value in everything(HOSTILE):
            root = tree(value)
            assert HOSTILE[0] in words(root)
            assert not {node.tag for node in root.iter()} & {"script", "img", "link", "a", "button"}
            names = {name for node in root.iter() for name in node.attrib}
            assert not [name for name in names if name.startswith(("on", "src", "href"))]
            assert not re.search(r"url\(|@import|://", value._repr_html_())
            assert root.get("lang") == language


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("decathlon", {"scoring": "medals"}),
        ("galilee", {"choose_left": True}),
        ("galilee", {"board": ("O.#~" + "#.~." * 11, "O" + "." * 47)}),
        ("sixes", {"foes": {"Ogre": 12, "Imp": 1}}),
        ("sixes", {"rule": "base"}),
    ],
)
def test_every_position_of_a_game_draws(kind, options):
    game = played(dicebox.new(kind, ["Ada", "Bo"], seed=5, **options), 300)
    for moves in range(len(game.history) + 1):
        now = game.rewind(moves)
        assert (f"{now.turn} to play." if now.turn else "win") in words(tree(now))


def test_dice_show_their_pips_and_which_cannot_be_kept():
    game = dicebox.new("decathlon", ["Ada"], events=["javelin"])
    root = tree(game.play("roll", dice=[1, 2, 3, 4, 5, 6]))
    pips = [die.find("svg/path").get("d").count("M") for die in having(root, "die")]
    assert pips == [1, 2, 3, 4, 5, 6]
    assert texts(root, "forbidden") == ["2", "4", "6"]


def test_a_foul_stays_on_the_table_and_on_the_sheet():
    game = dicebox.new("decathlon", ["Ada"], events=["shot-put"]).play("roll", dice=[5])
    root = tree(game.play("stop").play("roll", dice=[4]).play("roll", dice=[1]))
    assert (texts(root, "kept"), texts(root, "forbidden")) == (["4"], ["1"])
    assert (texts(root, "tries"), texts(root, "mark")) == (["5 x"], ["5"])


def test_a_head_start_marks_and_the_end_of_an_event():
    events, scores = ["high-jump", "hurdles", "discus"], {"Bo": 7}
    game = dicebox.new("decathlon", ["Ada", "Bo"], events=events, scores=scores)
    game = game.play("order 1 2").play("mark 20").play("foul")
    assert "Ada wins the event with 20!" in texts(tree(game), "said")[0]
    game = game.play("mark 25").play("mark 12")
    for moves in range(len(game.history) + 1):
        assert "Head start07" in words(tree(game.rewind(moves)))


def test_a_history_draws_its_moves_and_their_dice():
    game = dicebox.new("decathlon", ["Ada"], events=["discus"])
    root = tree(game.play("roll", [6, 4, 3, 2, 1]).play("keep 4 6").history)
    assert [words(row) for row in root.iter("tr")][1:] == ["1Adaroll64321", "2Adakeep 46"]
    crowd = dicebox.new("decathlon", list("ABCDEFG")).play("order 7 6 5 4 3 2 1")
    assert "order 7 6 5" in words(tree(crowd.history))
    assert "0 moves" in words(tree(game.history))
    check = dicebox.new("sixes", ["Kai"]).play("roll 1d6 + 1d8 + 1d10", [2, 8, 10])
    assert words(tree(check.history)).endswith("2 8 10")


def test_any_report_draws_its_page():
    assert "Whoever starts wins49.02%" in words(tree(dicebox.odds.galilee()))


def test_a_long_card_of_heights_shows_its_end():
    game = dicebox.new("decathlon", ["Ada"], events=["high-jump"])
    game = game.play("skip").play("skip").play("skip").play("roll", dice=[6] * 5)
    (tries,) = having(tree(game), "tries")
    assert (words(tries), tries.get("title")) == ("… 12- 14- 16o", "10- 12- 14- 16o")


def test_tied_players_share_a_medal_and_a_step():
    game = dicebox.new(
        "decathlon", list("ABCD"), events=["hurdles"], scoring="medals", order="seats"
    )
    for last in (6, 6, 4, 1):
        game = game.play("roll", dice=[6, 5, 5, 5, last]).play("keep")
    root = tree(game)
    assert texts(root, "cell") == ["gold 27", "gold 27", "bronze 25", "22"]
    assert texts(root, "step") == ["ABgold 3", "Cbronze 1"]


def test_the_rings_show_the_board_the_pawns_and_the_path():
    game = dicebox.new("galilee", ["Ada", "Bo"], order="seats").play("roll", dice=[2, 5])
    (rings,) = having(tree(game), "rings")
    signs = "".join(game.options.board)
    for name, sign in {"square": "#", "swamp": "~", "start": "O", "plain": "."}.items():
        assert len(having(rings, name)) == signs.count(sign)
    path = having(rings, "trail")[0].get("d")
    assert re.fullmatch(r"M0.0 -150.0(A150 150 0 0 1 [-\d. ]+){5}", path)
    assert path.endswith(" 150.0 0.0")  # a quarter turn
    blocked = tree(game.play("roll", dice=[1, 6]))
    assert "dx-blocked" in having(blocked, "trail")[0].get("class")


def test_the_pool_lights_its_sixes_and_the_foes_fall():
    game = dicebox.new("sixes", ["Kai"], foes={"Imp": 1, "Ogre": 3})
    root = tree(game.play("roll", dice=[6, 5, 6, 1]).play("hit Imp"))
    assert texts(root, "lit") == ["6", "6", "1 effect to spend"]
    assert texts(root, "foe") == ["Imp down", "Ogre ♥♥♥ 3 hits"]
    assert texts(root, "value") == ["48.2%", "38.6%", "11.6%", "1.5%", "0.1%"]


def test_bars_are_as_tall_as_their_chances():
    bars = having(tree(dicebox.odds.sixes(2)), "fill")
    assert [int(re.search(r"\d+", bar.get("style"))[0]) for bar in bars] == [150, 60, 6]


def test_the_scale_gives_the_chance_of_one_score_where_a_bar_holds_three():
    total = dicebox.odds.decathlon()
    (peak,) = having(tree(total), "level")
    assert peak.get("data-label") == f"{max(total.values()):.1%}" == "1.9%"


def test_a_page_that_is_given_its_game_names_the_moves_in_words():
    game = dicebox.new("decathlon", ["Ada"], events=["hurdles"]).play("roll", [1, 1, 2, 2, 3])
    end = game.play("keep")
    with speaking("fr"):
        for page in (dicebox.advise(game).page(game), dicebox.review(end).page()):
            assert "Relancer" in draw_page(page) and ">keep<" not in draw_page(page)


def test_equally_good_moves_are_all_best():
    game = dicebox.new("sixes", ["Kai"], foes={"Imp": 1, "Elf": 1}).play("roll", dice=[6, 1, 1, 1])
    advice = dicebox.advise(game)
    ties = sum(option.value == advice[0].value for option in advice)
    assert len(having(tree(advice), "good")) == ties >= 2


def test_estimates_say_so():
    game = dicebox.new("decathlon", ["Ada", "Bo", "Cy"], events=["hurdles"], order="seats")
    assert "Estimate" in words(tree(dicebox.chances(game)))
    assert "Estimated from 1 game" in words(tree(dicebox.simulate(game, 1, "casual")))
    assert "Exact" in words(tree(dicebox.odds.sixes(3)))


def test_empty_things_draw():
    game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    assert "No game yet" in words(tree(dicebox.Session()))
    assert "Luck" in words(tree(dicebox.review(game)))
    assert "game is over" in words(tree(dicebox.advise(dicebox.autoplay(game, "casual"))))


def test_views_of_big_things_are_bounded():
    names = [f"Player {number}" for number in range(100)]
    crowd = dicebox.new("decathlon", names[:64], scoring="medals", order="seats", seed=1)
    scene = dicebox.new("sixes", names[:12], foes=dict.fromkeys(names, 999), seed=1)
    values = tuple(move % 7 / 7 for move in range(100_000))
    accounts = dict.fromkeys(names[:64], Account(0, 0, 0, 0, 0, values, ()))
    big = [
        dicebox.autoplay(crowd, "random"),
        scene.play("roll 100"),
        dicebox.odds.sixes(1000),
        Review(accounts, crowd, "points", {}),
    ]
    assert max(len(value._repr_html_()) for value in big) < 160_000


def test_a_scenes_view_does_not_grow_with_its_length():
    scene = played(dicebox.new("sixes", ["Kai"], seed=1), 20, casual)
    assert len(played(scene, 5000, casual)._repr_html_()) < len(scene._repr_html_()) + 1000


@pytest.mark.parametrize(
    ("low", "high", "levels"),
    [(216.2, 238, [210, 220, 230, 240]), (0, 0, [0, 1]), (-3, 4, [-4, -2, 0, 2, 4])],
)
def test_round_levels(low, high, levels):
    assert round_levels(low, high) == levels


def test_markup_that_has_been_through_a_string_operation_is_escaped():
    assert tag("p", tag("b") + "<i>") == "<p>&lt;b&gt;&lt;/b&gt;&lt;i&gt;</p>"


def test_drawing_a_game_loads_no_heavy_library():
    script = (
        "import sys, dicebox\n"
        "for kind in dicebox.spec.registry.KINDS: dicebox.new(kind, ['A', 'B'])._repr_html_()\n"
        "print(*{'textual', 'numpy', 'pandas', 'anywidget'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
