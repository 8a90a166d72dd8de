import shutil
from pathlib import Path

import pytest

import dicebox
from dicebox.games.galilee.draft import Draft
from dicebox.profile import boards as kept
from dicebox.profile.folder import Folder
from tests.dicebox.games.galilee.test_coach import APART, FACING, SMALL


def test_a_board_replaces_its_namesake_and_can_be_dropped(home):
    folder = Folder(home)
    kept.BoardShelf(folder).keep("Mine", FACING)
    kept.BoardShelf(folder).keep("../other", FACING)
    kept.BoardShelf(folder).keep("MINE", "\n".join(SMALL))
    assert kept.boards() == {"../other": FACING, "MINE": SMALL}
    kept.BoardShelf(folder).drop("../other")
    assert kept.boards() == {"MINE": SMALL}


def test_the_sample_of_format_1_opens(home):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("format-1-boards.json"), home / kept.BOARDS.file)
    assert kept.boards() == {"Grand-père": SMALL}


@pytest.mark.parametrize("text", ["{", '{"format": 2}', '{"boards": {"A": ["O", "O"]}}'])
def test_an_unreadable_file_is_set_aside_by_the_app_and_refused_in_python(text, home):
    home.mkdir(exist_ok=True)
    (home / kept.BOARDS.file).write_text(text)
    with pytest.raises(dicebox.SaveError):
        kept.boards()
    kept.BoardShelf(Folder(home)).keep("Mine", SMALL)
    assert [path.read_text() for path in home.glob("boards-unreadable*")] == [text]


def test_the_number_of_boards_is_limited(home, monkeypatch):
    monkeypatch.setattr(kept, "MAX_BOARDS", 1)
    kept.BoardShelf(Folder(home)).keep("One", SMALL)
    with pytest.raises(dicebox.SetupError, match="at most"):
        kept.BoardShelf(Folder(home)).keep("Two", FACING)


def test_a_draft_grows_and_shrinks_by_facing_pairs():
    longer = Draft(SMALL).turned(2).longer()
    assert longer.board == ("O#..~..#.", "...#O~#..") and longer.shorter().board == SMALL
    assert Draft(longer.board).turned(-1).shorter().cursor == (0, 0)


def test_a_draft_names_its_faults():
    assert (Draft(SMALL).fault, Draft(SMALL).traps, Draft(FACING).traps) == (None, [], [1])
    assert "never meet" in Draft(APART).fault and "two circles" in Draft.blank(8).fault
