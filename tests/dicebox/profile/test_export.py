"""Taking it all along: an export, and merging it into another folder."""

import base64
import gzip
import json
from contextlib import nullcontext, suppress
from datetime import datetime, timedelta
from pathlib import Path

import pytest

import dicebox
from dicebox import SaveError
from dicebox.play.desk import Desk
from dicebox.profile import Folder, Profile
from dicebox.profile.export import export_of, import_into
from dicebox.saves.pasted import most_moves
from dicebox.training.daily_game import today
from dicebox_tui.cli import run_command
from tests.dicebox.profile.test_standings import game, keep

BOARD = dicebox.new("galilee", ["A", "B"]).options.board
OTHER = (BOARD[0][::-1], BOARD[1])


def filled(path):
    own = Profile(Folder(path))
    keep(
        own, game(Zoé=20, Bo=10), dicebox.autoplay(dicebox.new("galilee", ["Zoé", "Bo"]), "casual")
    )
    own.dailies("Zoé").save(today(), dicebox.autoplay(own.dailies("Zoé").game(today()), "casual"))
    own.puzzles("Zoé").note(next(dicebox.puzzles(["hurdles"], seed=1)), False, repeat=True)
    own.boards().keep("Ours", BOARD)
    own.saves.keep(game(Zoé=9, Bo=8).undo(), "Friday / late")
    own.autosave.save(dicebox.Session([dicebox.new("sixes", ["Kai"]).play("roll")]))
    return own


def held(own):
    saves = sorted(
        (save.name, (own.saves.path / save.file).read_text()) for save in own.saves.entries()
    )
    files = [
        (own.folder.path / f"{n}.json").read_text()
        for n in ("records", "daily", "puzzles", "boards")
    ]
    return [kept[1:] for kept in own.finished_games()], files, saves


def packed(**bundle):
    text = json.dumps({"format": 1, **bundle}).encode()
    return json.dumps(
        {"format": 1, "export": base64.b64encode(gzip.compress(text)).decode()}
    ).encode()


def test_everything_arrives_and_twice_is_the_same_as_once(tmp_path, home, monkeypatch, capsys):
    own = filled(home)
    assert run_command(["export", "all.json"]) == 0
    assert "2 finished games, 2 saves" in capsys.readouterr().out
    before = held(own)
    assert run_command(["import", "all.json"]) == 0 and held(own) == before
    monkeypatch.setenv("DICEBOX_HOME", str(tmp_path / "other"))
    other = Profile(Folder(tmp_path / "other"))
    assert run_command(["import", "all.json"]) == 0
    once = held(other)
    assert run_command(["import", "all.json"]) == 0 and held(other) == once
    assert once[:2] == before[:2] and [name for name, _ in once[2]] == [
        "Friday / late",
        "Unfinished Compte tes 6",
    ]
    assert other.progress("Zoé", solve=False).games == {"decathlon": 1, "galilee": 1}
    assert other.standings("Sundays").line() == "Sundays: Zoé 1, Bo 0"


def test_merging_replaces_nothing_and_keeps_the_order_of_play(tmp_path):
    one, other = filled(tmp_path / "one"), Profile(Folder(tmp_path / "other"))
    other.keeper.keep_for(["Bo"], game(Zoé=5, Bo=10), datetime.now() + timedelta(1))
    other.boards().keep("ours", OTHER), other.saves.keep(game(Bo=7), "Friday / late")
    import_into(other.folder, export_of(one.folder)[0])
    assert other.boards().all() == {"ours": OTHER, "Ours 2": BOARD}
    assert len(other.saves.entries()) == 3
    assert [(one.name, one.run) for one in other.standings("Sundays")] == [("Zoé", 0), ("Bo", 1)]


@pytest.mark.parametrize("change", ["a correction", "a rename"])
def test_an_older_copy_of_a_game_gives_way_whichever_is_imported(tmp_path, change):
    one, other = Profile(Folder(tmp_path / "one")), Profile(Folder(tmp_path / "other"))
    (match := Desk(one).open(game(Ada=20, Bo=10).undo())).play("mark 12")
    import_into(other.folder, old := export_of(one.folder)[0])
    match.correct_throw(1, "22") if change == "a correction" else one.rename("Bo", "Bob")
    right = [kept.code for kept in one.finished_games()]
    import_into(one.folder, old), import_into(other.folder, export_of(one.folder)[0])
    import_into(other.folder, old)
    assert [[kept.code for kept in own.finished_games()] for own in (one, other)] == [right] * 2


def test_a_kill_at_any_write_loses_nothing(tmp_path, monkeypatch):
    file, whole = export_of(filled(tmp_path / "one").folder)[0], Profile(Folder(tmp_path / "whole"))
    own_game = game(Cy=7, Bo=8)
    keep(whole, own_game), import_into(whole.folder, file)
    for writes in range(12):
        own, left = Profile(Folder(tmp_path / str(writes))), [None] * writes
        keep(own, own_game)
        with monkeypatch.context() as patch, suppress(IndexError):
            patch.setattr(own.folder, "resizing", lambda *_, left=left: nullcontext(left.pop()))
            import_into(own.folder, file)
        assert own_game in [kept.load() for kept in own.finished_games()]
        import_into(own.folder, file)
        assert held(own) == held(whole)


@pytest.mark.parametrize(
    "name", ["../../out", "/etc/out.json", "C:\\out", "\x1b[2J", "", "🎲" * 300]
)
def test_no_name_decides_a_path(tmp_path, name):
    import_into(Folder(tmp_path / "a/b"), packed(saves=[{"name": name, "text": "{}"}]))
    [file] = (path for path in tmp_path.rglob("*.json"))
    assert file.parent == tmp_path / "a/b/saves"
    with pytest.raises(SaveError, match="unknown file"):
        import_into(Folder(tmp_path), packed(files={name: {}}))


LONG = dicebox.share(dicebox.autoplay(dicebox.new("decathlon", ["A"], seed=1), "casual"))


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (lambda: dicebox.dumps(game(Ada=9)).encode(), "not an export"),
        (lambda: packed()[:-12] + b'"}', "damaged"),
        (lambda: packed(format=2), "upgrade dicebox"),
        (lambda: packed(name=" " * (65 << 20)), "larger than the limit"),
        (lambda: packed(history=[{"finished": "soon", "code": LONG}]), "not a date"),
        (lambda: packed(history=[{"finished": "2026-01-01", "code": LONG}] * 99), "moves at most"),
        (
            lambda: packed(saves=[{"name": "a", "text": ""}], files={"boards.json": {"boards": 3}}),
            "boards",
        ),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_written(tmp_path, content, refusal):
    token = most_moves.set(10)
    with pytest.raises(SaveError, match=refusal):
        import_into(Folder(tmp_path / "own"), content())
    most_moves.reset(token)
    assert not list(tmp_path.glob("own/**/*.json"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_sample_of_format_1_opens_as_powershell_saves_it(home, encoding):
    sample = (Path(__file__).parent / "samples/export-1.json").read_text().replace("\n", "\r\n")
    assert "New: 2 finished games, 2 saves" in import_into(Folder(home), sample.encode(encoding))
    assert dicebox.standings(dicebox.archive("Sundays"))[0].name == "Zoé" and dicebox.boards()


def test_an_export_writes_over_no_other_file(capsys):
    Path("notes.txt").write_text("mine")
    assert run_command(["export", "notes.txt"]) == 1 and Path("notes.txt").read_text() == "mine"
    assert [run_command(["export", "all.json"]) for _ in range(2)] == [0, 0]
