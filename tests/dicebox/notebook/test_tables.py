"""`to_frame` and `to_csv`."""

import csv
import io
import sys
from pathlib import Path

import pandas as pd
import pytest

import dicebox
from dicebox.core.language import speaking
from dicebox.pages import extras
from dicebox.profile import Profile
from dicebox.profile.folder import Folder


def race(name="Ada"):
    game = dicebox.new("decathlon", [name], events=["100m", "discus"])
    return game.play("roll", dice=[6] * 4).play("keep").play("roll", dice=[1] * 4).play("keep")


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


@pytest.mark.parametrize("name", ["Ada", "event"])
def test_a_score_sheet_has_whole_numbers_and_gaps(name):
    frame = race(name).to_frame()
    assert (frame.index.name, list(frame.index)) == ("event", ["100m", "discus", "total"])
    assert frame[name].dtype == "Int64"
    assert frame[name].tolist() == [-20, pd.NA, -20]


def test_the_other_games_sheets():
    galilee = dicebox.new("galilee", ["Ada", "Bo"], order="seats").play("roll", dice=[2, 3])
    assert galilee.to_frame().loc["Ada"].to_dict() == {"score": 10, "ring": 0, "cell": 3}
    scene = dicebox.new("sixes", ["Kai"], foes={"Ogre": 3}).to_frame()
    assert scene.loc["Ogre", ["side", "hits"]].tolist() == ["foe", 3]


def test_a_history():
    frame = race().history.to_frame()
    assert frame.loc[2].to_dict() == {"player": "Ada", "move": "roll", "dice": (1, 1, 1, 1)}
    assert race().rewind(0).history.to_frame().shape == (0, 3)


def test_a_distribution():
    frame = 36 * dicebox.odds.sixes(2).to_frame()
    assert frame["probability"].tolist() == pytest.approx([25, 10, 1])
    assert frame["at_least"].tolist() == pytest.approx([36, 11, 1])


def test_advice_chances_and_a_review():
    game = dicebox.new("decathlon", ["Ada", "Bo"], events=["hurdles"], order="seats", seed=1)
    assert dicebox.chances(game).to_frame()["chance"].to_dict() == dict(dicebox.chances(game))
    game = game.play("roll", dice=[1] * 5)
    advice = dicebox.advise(game, "points").to_frame().set_index("move")
    assert advice.loc["keep", "value"] == pytest.approx(5)
    assert advice["cost"].tolist() == pytest.approx([0, advice.loc["roll", "value"] - 5])
    review = dicebox.review(dicebox.autoplay(game.play("keep"), "expert"), "points").to_frame()
    assert review.loc["Ada", ["result", "mistakes"]].tolist() == [5, 1]
    parts = review[["start", "luck", "decisions", "rivals"]].sum(axis="columns")
    assert parts.tolist() == pytest.approx(review["result"].tolist())


def test_a_simulation_is_safe_to_compute_with():
    result = dicebox.simulate(dicebox.new("decathlon", ["Ada"], events=["hurdles"]), 20, seed=1)
    assert (result.to_frame()["Ada"] ** 4).tolist() == [s**4 for (s,) in result.scores.tolist()]


@pytest.mark.parametrize("installed", [False, True])
def test_a_missing_library_says_how_to_install_it(monkeypatch, tmp_path, installed):
    if installed:
        monkeypatch.setattr(extras, "_PROJECT", tmp_path)
    monkeypatch.delitem(sys.modules, "dicebox.notebook.frames", raising=False)
    for library, use in (("pandas", dicebox.Game.to_frame), ("anywidget", dicebox.widget)):
        monkeypatch.setitem(sys.modules, library, None)
        with pytest.raises(ImportError, match=rf"{library}.*pip install .*\[notebook\]") as caught:
            use(race())
        assert isinstance(caught.value, dicebox.DiceboxError)
        assert ('".[notebook]"' in str(caught.value)) == installed


def test_csv_keeps_negative_numbers():
    assert race().to_csv() == "event,Ada\r\n100m,-20\r\ndiscus,\r\ntotal,-20\r\n"


@pytest.mark.parametrize("name", ["=1+1", "+1", "-2", "@SUM(A1)", "＝1", "a;=1", 'a,"=1', "a; -1"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_name_becomes_a_formula_under_either_separator(name, language):
    games = [dicebox.new(kind, [name, "Bo"]) for kind in ("decathlon", "galilee")]
    for game in [*games, dicebox.new("sixes", ["Kai"], foes={name: 1})]:
        with speaking(language):
            text = game.to_csv()
        for separator in ",;":
            starts = {cell.strip()[:1] for row in cells(text, separator) for cell in row}
            assert not starts & set("=+-@＝")


def test_ordinary_names_are_untouched():
    name = 'Anne-Zoé "Z", 李'
    assert cells(race(name).to_csv())[0] == ["event", name]


def test_the_file_opens_in_excel_in_both_languages():
    text = race("Zoé").to_csv("sheet.csv")
    assert Path("sheet.csv").read_bytes() == b"\xef\xbb\xbf" + text.encode()
    with speaking("fr"):
        assert race("Zoé").to_csv().startswith("event;Zoé\r\n")


@pytest.mark.parametrize("path", ["nowhere/sheet.csv", 3])
def test_a_bad_path_is_a_save_error(path):
    with pytest.raises(dicebox.SaveError):
        race().to_csv(path)


def test_the_history_has_a_column_of_scores_for_each_name(home):
    tables = [{"Zoé": -12, "Bo 2": 7}, {"ZOÉ": 20}, {"Team 1, Ada": 3, "Bo 2": 1}]
    for scores in tables:
        game = dicebox.new("decathlon", list(scores), events=["shot-put"], scores=scores)
        game = game.play("order 1 2") if len(scores) > 1 else game
        while not game.over:
            game = game.play("foul")
        Profile(Folder(home)).keeper.keep_for([], game)
    frame = dicebox.archive().to_frame()
    assert list(frame.columns[:4]) == ["finished", "kind", "result", "code"]
    sums = {"score ZOÉ": 8, "score Bo 2": 8, "score Team 1, Ada": 3}
    assert frame.iloc[:, 4:].sum().to_dict() == sums
