"""House rules: reading them, what is said of them, how they travel, and what they are kept from."""

import json
import pickle
import re
from pathlib import Path
from random import Random

import pytest

import dicebox
from dicebox import SaveError, SetupError, odds
from dicebox.core.language import speaking
from dicebox.disk.files import home
from dicebox.games.decathlon import commentary, text
from dicebox.games.decathlon.rules.house import read_rules
from dicebox.play.desk import Desk
from dicebox.profile import Folder, Profile
from dicebox.profile.export import export_of, import_into
from dicebox.spec import rulebook
from dicebox.spec.registry import best_scores
from tests.houses import SUNDAY, SUNDAY_SAID, random_rules

SAMPLES = Path(__file__).parents[2] / "saves" / "samples"


def changed(event, players=("Ada",), **numbers):
    rules = {"events": {event: numbers}, "programme": [event]}
    return dicebox.new("decathlon", players, house_rules=rules, order="seats", seed=1)


def kept(*games):
    profile = Profile(Folder(home()))
    for game in games:
        Desk(profile).keep(game.rewind(0), game)
    return profile


# Reading.


def test_a_file_sets_the_programme_and_events_choose_among_it():
    game = dicebox.new("decathlon", ["Ada"], house_rules=SUNDAY)
    assert game.options.events == ("1500m", "tug", "hurdles", "discus")
    short = dicebox.new("decathlon", ["Ada"], house_rules=SUNDAY, events=["hurdles", "tug"])
    assert short.options.events == ("tug", "hurdles")
    assert short.play("roll", [1]).play("roll", [6]).attempt == 2
    assert short.play("foul").play("foul").play("foul").rethrows == 3


def test_rules_that_change_nothing_are_the_standard_game():
    same = {"name": "Ours", "events": {"hurdles": {"rethrows": 5}}}
    game, usual = (dicebox.new("decathlon", ["A"], seed=1, house_rules=r) for r in (same, None))
    assert game == usual and json.loads(dicebox.dumps(game))["format"] == 1


def test_a_file_from_notepad_is_read(tmp_path):
    path = tmp_path / "notepad.toml"
    path.write_bytes(b"\xef\xbb\xbf" + SUNDAY.read_bytes().replace(b"\n", b"\r\n"))
    games = [dicebox.new("decathlon", ["A"], seed=1, house_rules=p) for p in (path, SUNDAY)]
    assert games[0] == games[1]


@pytest.mark.parametrize(
    ("events", "said"),
    [
        (
            {"hurdles": {"rethrow": 3}},
            "event hurdles: unknown key 'rethrow': did you mean 'rethrows'",
        ),
        ({"hurdels": {"rethrows": 3}}, "unknown event 'hurdels': did you mean 'hurdles'"),
        ({"tug": {"like": "shotput"}}, "event tug: .* did you mean 'shot-put'"),
        ({"high-jump": {"first": 31}}, "event high-jump: no throw clears the bar: 'first' is 31"),
        ({"high-jump": {"first": 26, "foul": 6}}, "the dice reach 25 at most"),
        ({"discus": {"faces": [2, 7]}}, "event discus: 'faces' must be one or more different"),
        ({"discus": {"faces": []}}, "event discus: 'faces' must be"),
        ({"pole-vault": {"fewest": 5, "dice": 4}}, "'fewest' is 5, which is more than 'dice', 4"),
        ({"shot-put": {"dice": 9}}, "event shot-put: 'dice' .* 8"),
        ({"shot-put": {"attempts": True}}, "event shot-put: 'attempts'"),
        ({"tug": {"like": "discus", "title": "a\x1bb"}}, "event tug: .*control character"),
        ({"tug": {"like": "discus", "title": "discus"}}, "'discus' is used twice"),
        ({"total": {"like": "discus"}}, "cannot have the key 'total'"),
        ({f"e{n}": {"like": "discus"} for n in range(21)}, "add 20 events at most"),
    ],
)
def test_bad_rules_are_refused_by_name(events, said):
    with pytest.raises(SetupError, match=said):
        dicebox.new("decathlon", ["Ada"], house_rules={"events": events})


def test_a_key_with_an_accent_is_told_its_quotation_marks(tmp_path):
    (path := tmp_path / "ours.toml").write_text('[events.pétanque]\nlike = "discus"', "utf-8")
    with pytest.raises(SetupError, match=r'quotation marks: \[events."pétanque"]'):
        dicebox.new("decathlon", ["Ada"], house_rules=path)
    path.write_text('[events."pétanque"]\nlike = "discus"', "utf-8")
    assert dicebox.new("decathlon", ["Ada"], house_rules=path).options.events[-1] == "pétanque"


def test_the_score_pad_takes_the_marks_of_the_rules_in_play():
    assert changed("high-jump", rise=3).play("mark 13").scores == {"Ada": 13}
    assert changed("discus", faces=[5, 6], attempts=1).play("mark 11").scores == {"Ada": 11}
    with pytest.raises(dicebox.IllegalMove, match="the bar rises by 3"):
        changed("high-jump", rise=3).play("mark 12")
    for safe in changed("discus", faces=[1, 2, 3, 4, 5, 6]), changed("long-jump", limit=30):
        with pytest.raises(dicebox.IllegalMove, match="this event has no foul"):
            safe.play("foul")
    assert changed("long-jump", limit=29).play("foul").attempt == 2


def test_an_environment_stays_standard():
    with pytest.raises(SetupError, match="standard rules"):
        dicebox.envs.aec("decathlon", 2, house_rules=SUNDAY)


def test_only_the_events_that_are_played_are_said_to_differ():
    game = dicebox.new("decathlon", ["Ada"], house_rules=SUNDAY, events=["tug"])
    assert "Tug of war: like" in str(game) and "hurdles" not in str(game)


# Words.


@pytest.mark.parametrize(
    ("event", "numbers", "rule"),
    [
        (
            "hurdles",
            {"six": 0},
            "Add up 5 dice. Keep them all, or rethrow them all. A six counts 0.",
        ),
        ("100m", {"six": 6}, "Add up 2 sets of 4 dice. Keep or rethrow a set whole."),
        ("400m", {"rethrows": 0}, "Add up 8 dice, with no rethrow. A six counts -6."),
        ("high-jump", {"foul": 2}, "5 dice must add up to the bar, and a 2 knocks it off."),
        ("pole-vault", {"foul": 0}, "Choose how many dice: they must add up to the bar. Your hig"),
        ("discus", {"faces": [1, 2, 3, 4, 5, 6]}, "Keep one or more dice of each throw, then stop"),
    ],
)
def test_the_rule_over_the_dice_is_the_one_in_play(event, numbers, rule):
    assert commentary.rule(changed(event, **numbers)).startswith(rule)


def test_the_rulebook_tells_the_events_as_they_are_played():
    game = dicebox.new("decathlon", ["Ada"], house_rules=SUNDAY)
    titles = [section.title for section in rulebook.topic("decathlon", game)]
    assert titles[1] == "Sunday rules"
    assert titles[4:8] == ["1500 metres", "Tug of war", "110 metre hurdles", "Discus"]
    [tug], [hurdles] = rulebook.topic("tug", game), rulebook.topic("hurdles", game)
    assert "throw a 6, and the attempt is a foul" in tug.markdown
    assert "3 rethrows" in hurdles.markdown and "5 rethrows" not in hurdles.markdown
    assert "5 rethrows" in rulebook.topic("hurdles")[0].markdown


@pytest.mark.parametrize(("seed", "language"), [(1, "en"), (2, "fr"), (3, "en"), (4, "fr")])
def test_all_is_told_of_random_rules(seed, language):
    rng, rules = Random(seed), random_rules(seed)
    game = dicebox.new("decathlon", ["Ada", "Bo"][: 1 + seed // 3], house_rules=rules, seed=seed)
    with speaking(language):
        said = [section.markdown for section in rulebook.topic("decathlon", game)]
        said += [odds.strategy(event, house_rules=rules).markdown for event in game.options.events]
        while not game.over:
            said += [dicebox.advise(game).why, commentary.stakes(game), text.whereabouts(game)]
            said += [commentary.offer(game, move) for move in game.moves if game.moves[1:]]
            game = game.play(rng.choice(game.moves))
            said.append(dicebox.tell(game))
        review = dicebox.review(game)
        said += [str(game), str(review)]
        drawn = game._repr_html_() + review._repr_html_()
    assert not re.search(r"None|nan|\{\w+\}|\b1 dice|\b1 dés", " ".join(said))
    assert "<b>[/]" not in drawn and "&lt;b&gt;[/] *x*" in drawn
    assert dicebox.loads(dicebox.share(game)) == game


# Travelling.


def test_a_save_and_a_code_carry_the_rules_and_no_path():
    game = dicebox.autoplay(dicebox.new("decathlon", ["Ada"], house_rules=SUNDAY), "casual")
    text, code = dicebox.dumps(game), dicebox.share(game)
    assert json.loads(text)["format"] == 4 and code.startswith("dbx3") and ".toml" not in text
    for again in dicebox.loads(text), dicebox.loads(code), pickle.loads(pickle.dumps(game)):
        assert again == game and SUNDAY_SAID in str(again) and "Tug of war" in str(again)


def test_a_save_never_reads_a_file():
    save = json.loads(dicebox.dumps(dicebox.new("decathlon", ["Ada"], house_rules=SUNDAY)))
    save["game"]["options"]["house_rules"] = str(SUNDAY)
    with pytest.raises(SaveError, match="house_rules"):
        dicebox.loads(json.dumps(save))


def test_the_samples_of_format_4_and_version_3_open():
    game = dicebox.load(SAMPLES / "format-4-game.json")
    assert game == dicebox.loads((SAMPLES / "version-3-code.txt").read_text())
    assert game.results["tug"] == {"Ada": 6} and game.rethrows == 3


def test_a_race_is_run_by_the_rivals_rules():
    run = dicebox.new("decathlon", ["Bo"], house_rules=SUNDAY, duplicate=True)
    run = dicebox.autoplay(run, "expert")
    mine = dicebox.autoplay(dicebox.challenge(run, "Ada"), "expert")
    result = dicebox.race(mine, run)
    assert result.verdict() == "You tie with Bo." and "Tug of war" in str(result)


def test_kept_rules_merge_with_an_import(tmp_path):
    def named(name, rethrows):
        return read_rules({"name": name, "events": {"100m": {"rethrows": rethrows}}}).lines

    here, there = (Profile(Folder(tmp_path / name)) for name in "ab")
    here.house_rules().keep(named("Ours", 1))
    there.house_rules().keep(named("Ours", 2))
    for _twice in range(2):
        import_into(here.folder, export_of(there.folder)[0])
    assert here.house_rules() == {named("Ours", 1): "Ours", named("Ours 2", 2): "Ours 2"}
    with pytest.raises(SetupError, match="you keep other rules as Ours"):
        here.house_rules().keep(named("ours", 3))
    sample = Folder(tmp_path)
    sample.write(tmp_path / "house-rules.json", (SAMPLES / "house-rules.json").read_bytes())
    assert [*Profile(sample).house_rules().values()] == ["Sunday rules"]


# Kept apart.


def test_a_changed_event_sets_no_record_and_nor_does_its_total():
    rules = {"events": {"hurdles": {"rethrows": 10}, "discus": {"title": "Frisbee"}}}
    game = dicebox.autoplay(dicebox.new("decathlon", ["Ada"], house_rules=rules, seed=1), "expert")
    set_in = {event for _name, event in best_scores(game)}
    assert "discus" in set_in and not set_in & {"hurdles", "total"}


def test_changed_events_enter_no_grade_and_push_no_game_out_of_it():
    def poor(game, seed):
        return game.reseed(seed).play("roll", [1] * 5).play("keep")

    profile = kept(poor(dicebox.new("decathlon", ["Ada"], events=["hurdles"]), 0))
    before = profile.progress("Ada").by_event
    kept(*(poor(changed("hurdles", rethrows=3), seed) for seed in range(1, 23)))
    assert profile.progress("Ada").by_event == before and before["hurdles"] > 10
    assert len([*profile.mistakes("Ada")]) == 1


def test_a_league_keeps_a_record_for_each_way_of_playing_an_event():
    def game(mark, **numbers):
        rules = {"events": {"hurdles": numbers}}
        new = dicebox.new("decathlon", ["Ada"], events=["hurdles"], house_rules=rules, league="L")
        return new.play(f"mark {mark}")

    games = game(20), game(29, rethrows=3), game(25, rethrows=3, title="Hop"), game(40, dice=8)
    for table in dicebox.standings(games), kept(*games).standings("L"):
        assert [(record.mark, record.house) for record in table.records] == [
            (20, {}),
            (29, {"rethrows": 3}),
            (40, {"dice": 8}),
        ]
        assert table[0].best == 29 and "110 metre hurdles (8 dice)" in str(table)


def test_a_bots_grade_is_by_the_rules_given_and_has_no_level():
    grade = dicebox.grade("casual", 2, house_rules={"events": {"100m": {"six": 6}}}, seed=1)
    assert len(grade.by_event) == 10 and "Level" not in str(grade)
    assert [*dicebox.grade("expert", 1, house_rules=SUNDAY).by_event][1] == "tug"
