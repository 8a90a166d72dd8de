import errno
import json
import os
import re
import sys
import unicodedata
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings

import dicebox
from dicebox import SaveError, Session
from dicebox.disk import files as disk
from dicebox.saves.strict import MAX_BYTES
from tests.strategies import finished_games

SAMPLES = Path(__file__).parent / "samples"
GAME = (SAMPLES / "format-1-game.json").read_text(encoding="utf-8")
SESSION = (SAMPLES / "format-1-session.json").read_text(encoding="utf-8")
SCHEMA = json.loads((Path(__file__).parents[3] / "docs" / "save.schema.json").read_bytes())


def test_a_format_1_game_opens_whole():
    game = dicebox.loads(GAME)
    assert game.results == {
        "100m": {"Zoé": 29, "Bo": 17},
        "long-jump": {"Zoé": 24, "Bo": 24},
        "pole-vault": {"Zoé": 10, "Bo": None},
    }
    assert (game.scores, game.bots, game.seed) == (
        {"Zoé": 9, "Bo": 5},
        {"Bo": "casual"},
        str(2**70),
    )


def test_a_format_1_session_opens_whole_and_throws_the_same_dice():
    session = dicebox.loads(SESSION)
    assert session["decathlon"].tags == {"hints"}
    assert session["galilee"].pawns == {"Zoé": (0, 11), "Bo": (1, 9)}
    assert session["galilee"].play("roll").dice == (4, 4)
    assert list(session["sixes"].foes.items()) == [("2", 0), ("1", 2), ("Ogre", 4)]
    assert session["sixes"].history[1].move.note == "à l'épée"
    assert dicebox.dumps(session) == SESSION


@settings(max_examples=20)
@given(finished_games())
def test_real_saves_fit_the_schema(game):
    for value in (game, Session([game])):
        jsonschema.validate(json.loads(dicebox.dumps(value)), SCHEMA)


def test_the_schema_takes_the_samples_and_refuses_a_mistyped_one():
    for sample in (GAME, SESSION):
        jsonschema.validate(json.loads(sample), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(GAME.replace('"medals"', '"medal"')), SCHEMA)


def through_javascript(text):
    """Every number becomes a double, and keys that look like integers move to the front."""

    def as_object(pairs):
        return dict(
            sorted(pairs, key=lambda pair: (0, int(pair[0])) if pair[0].isdigit() else (1, 0))
        )

    data = json.loads(
        text, parse_int=lambda digits: int(float(digits)), object_pairs_hook=as_object
    )
    return json.dumps(data, separators=(",", ":")).encode()


@pytest.mark.parametrize(
    "variant",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
        through_javascript,
        lambda text: f"Here it is:\n```json\n{text}```\nHave fun {{:".encode(),
        lambda text: f"~~~\n{text}~~~".encode(),
        lambda text: text.replace("  ", "\u00a0\u00a0").encode(),
        lambda text: text.replace("{", '{"$schema": "save.schema.json",', 1).encode(),
        lambda text: re.sub(r"\}(\s*\])", r"},\1", text).encode(),
    ],
)
@pytest.mark.parametrize("text", [GAME, SESSION], ids=["game", "session"])
def test_files_load_as_people_really_save_them(text, variant):
    Path("save.json").write_bytes(variant(text))
    assert dicebox.dumps(dicebox.load("save.json")) == text


def changed(change):
    data = json.loads(GAME)
    change(data["game"])
    return json.dumps(data)


BAD = {
    "it is empty": " ",
    r"cut short at line \d+": GAME[:500],
    "not JSON at line 1, column 1": "name,score",
    "not a dicebox save": '{"cells": []}',
    "upgrade dicebox": '{"format": 5, "anything": []}',
    "format: expected a whole number, not '1'": '{"format": "1"}',
    "game: missing": '{"format": 1}',
    "nested too deeply": "[" * 200_000,
    "2000000 lists and objects": "[" + "[]," * 2_000_000 + "0]",
    "game.moves: a list holds 500000 items": changed(lambda game: game.update(moves=[0] * 500_001)),
    "too many digits": '{"format": ' + "9" * 5000 + "}",
    "appears twice": '{"format": 1, "format": 1}',
    "save the file as UTF-8": GAME.encode("latin-1"),
    "game.seed: expected text, not 7": changed(lambda game: game.update(seed=7)),
    "game.players: expected a list": changed(lambda game: game.update(players="Bo")),
    "did you mean 'moves'": changed(lambda game: game.update(movs=game.pop("moves"))),
    "game: unknown game 'yahtzee'": changed(lambda game: game.update(kind="yahtzee")),
    r"game.options.events\[0\]: expected text": changed(lambda g: g["options"].update(events=[1])),
    r"moves\[1\].dice\[0\]: .* not 3.9": changed(lambda game: game["moves"][1].update(dice=[3.9])),
    r"moves\[1\]: .*1 to 6, not 7": changed(lambda game: game["moves"][1].update(dice=[7])),
    r"moves\[1\]: .*throws 1, not 0": changed(lambda game: game["moves"][1].pop("dice")),
    r"moves\[0\]: .*'Zoé' is to move": changed(lambda game: game["moves"].pop(0)),
    r"moves\[2\]: move 3 \('skip'\) is illegal": changed(
        lambda g: g["moves"][2].update(move="skip")
    ),
    "the game is over": changed(lambda game: game["moves"].append(game["moves"][0])),
    "one game of decathlon": json.dumps({"format": 1, "games": [json.loads(GAME)["game"]] * 2}),
}


@pytest.mark.parametrize("why", BAD)
def test_bad_saves_name_the_place_and_the_cause(why):
    with pytest.raises(SaveError, match=why):
        dicebox.loads(BAD[why])


def test_mending_a_file_leaves_its_texts_alone():
    game = dicebox.new("sixes", ["Kai"]).play("roll 1", [6]).play('narrate: "a,] ```{ dbx1n5x \\\\')
    text = dicebox.dumps(game).replace("  ", "\u00a0 ")
    assert dicebox.loads(text) == dicebox.loads(f"```\n{text}```") == game


def names(count):
    return [f"P{number}" for number in range(count)]


@pytest.mark.parametrize(
    ("kind", "limit", "setting"),
    [
        ("decathlon", 64, lambda n: {"players": names(n)}),
        ("sixes", 12, lambda n: {"players": names(n)}),
        ("galilee", 2, lambda n: {"players": names(n)}),
        ("decathlon", 32, lambda n: {"players": ["é" * n]}),
        ("decathlon", 200, lambda n: {"seed": "s" * n}),
        ("decathlon", 16, lambda n: {"tags": names(n)}),
        ("decathlon", 32, lambda n: {"tags": ["t" * n]}),
        ("decathlon", 100, lambda n: {"options": {"events": ["discus"] * n}}),
        ("decathlon", 999, lambda n: {"options": {"scores": [["P0", n]]}}),
        ("decathlon", 999, lambda n: {"options": {"scores": [["P0", -n]]}}),
        ("galilee", 99, lambda n: {"options": {"scores": [["P0", n]]}}),
        ("galilee", 48, lambda n: {"options": {"board": ["O".ljust(n, "#")] * 2}}),
        ("sixes", 100, lambda n: {"options": {"pools": [["P0", n]]}}),
        ("sixes", 999, lambda n: {"options": {"foes": [["Orc", n]]}}),
        ("sixes", 100, lambda n: {"options": {"foes": [[name, 1] for name in names(n)]}}),
        (
            "sixes",
            130,
            lambda n: {
                "moves": [
                    {"player": "P0", "move": f"roll {n - 30}d6 10d6* 10d8 10d10", "dice": [1] * n}
                ]
            },
        ),
        ("sixes", 2000, lambda n: {"moves": [{"player": "P0", "move": "pass".ljust(n)}]}),
    ],
)
def test_the_schema_and_the_loader_agree_on_limits(kind, limit, setting):
    def save(size):
        game = {"kind": kind, "players": names(2), "seed": "1", "moves": []}
        return {"format": 2, "game": game | setting(size)}

    jsonschema.validate(save(limit), SCHEMA)
    assert dicebox.loads(json.dumps(save(limit))).kind == kind
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(save(limit + 1), SCHEMA)
    with pytest.raises(SaveError):
        dicebox.loads(json.dumps(save(limit + 1)))


def test_only_what_is_new_makes_a_save_format_2():
    def version(value):
        return json.loads(dicebox.dumps(value))["format"]

    plain = dicebox.new("decathlon", ["Ada"], scores={"Ada": 0}, duplicate=False)
    assert version(plain.play("roll").correct(0, [1, 2, 3, 4])) == version(Session()) == 1
    assert version(plain.play("mark 12")) == version(Session([plain.play("mark 12")])) == 2
    assert version(dicebox.new("decathlon", ["Ada"], duplicate=True)) == 2
    assert version(dicebox.new("galilee", ["Ada", "Bo"], scores={"Bo": 5})) == 2


def test_a_format_2_game_opens_whole():
    text = (SAMPLES / "format-2-game.json").read_text(encoding="utf-8")
    game = dicebox.loads(text)
    assert (game.scores, game.marks) == ({"Zoé": 28, "Bo": -3}, {"Zoé": 18, "Bo": None})
    assert game.options.duplicate and dicebox.dumps(game) == text
    jsonschema.validate(json.loads(text), SCHEMA)


def test_a_blank_name_that_format_1_stored_still_opens():
    game = dicebox.loads(GAME.replace('"Bo"', '"\u3164"'))
    assert game.players == ("Zoé", "\u3164") and dicebox.loads(dicebox.share(game)) == game


def test_a_file_that_another_program_holds_open_is_tried_again(monkeypatch):
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "in use")] * 2

    def busy(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(disk, "RETRY_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", busy)
    dicebox.save(dicebox.loads(GAME), "match.json")
    assert dicebox.dumps(dicebox.load("match.json")) == GAME


def test_bad_files_are_named():
    with Path("huge.json").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for name, why in (("huge.json", "64 MiB"), ("none.json", "no such file"), (".", "a folder")):
        with pytest.raises(SaveError, match=f"{name}: .*{why}"):
            dicebox.load(name)


def test_mixed_up_arguments_are_named():
    game = dicebox.loads(GAME)
    with pytest.raises(SaveError, match="can be saved, not 'match"):
        dicebox.save("match.json", game)
    with pytest.raises(SaveError, match="a file's path, not None"):
        dicebox.load(None)
    with pytest.raises(dicebox.SetupError, match="expected a game, not <Session"):
        dicebox.autoplay(Session([game]))


def test_a_name_may_begin_with_a_tilde():
    dicebox.save(dicebox.loads(GAME), "~backup.json")
    assert dicebox.dumps(dicebox.load("~backup.json")) == GAME


def test_a_failed_write_leaves_the_old_file_and_no_litter(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = dicebox.loads(GAME)
    dicebox.save(game, "match.json")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="the disk is full"):
        dicebox.save(game.undo(), "match.json")
    assert dicebox.load("match.json") == game
    assert [path.name for path in Path().iterdir()] == ["match.json"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's links and permissions")
def test_saving_keeps_a_link_and_the_permissions():
    Path("real.json").touch(mode=0o600)
    Path("link.json").symlink_to("real.json")
    dicebox.save(dicebox.loads(GAME), "link.json")
    assert Path("link.json").is_symlink() and Path("real.json").stat().st_mode & 0o777 == 0o600
    assert Path("real.json").read_text(encoding="utf-8") == GAME


def test_resume_reads_the_apps_session(home):
    home.mkdir()
    (home / "session.json").write_text(SESSION, encoding="utf-8")
    assert dicebox.resume() == dicebox.loads(SESSION)
    with pytest.raises(KeyError, match="did you mean 'galilee'"):
        dicebox.resume()["galile"]


@pytest.mark.parametrize("message", ["`{}`", "Mine: `{}`!", "``` json\r\n{}\r\n```"])
def test_a_save_loads_from_any_code_span(message):
    game = dicebox.new("sixes", ["`Kai`"]).play("roll")
    assert dicebox.loads(message.format(dicebox.dumps(game))) == game


@pytest.mark.parametrize("entry", ["null", "[]", '"galilee"'])
def test_a_sessions_game_must_be_an_object(entry):
    game = json.dumps(json.loads(dicebox.dumps(dicebox.new("sixes", ["Kai"])))["game"])
    with pytest.raises(dicebox.SaveError, match=r"games\[1]: expected an object"):
        dicebox.loads(f'{{"format": 1, "games": [{game}, {entry}]}}')
