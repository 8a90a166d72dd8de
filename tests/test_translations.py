import pytest

from dicebox.core.language import locale_language, percent, plural, speaking
from scripts import messages


def test_every_message_is_translated():
    assert [f"{problem}: {message}" for _, problem, message in messages.problems()] == []


def test_a_missing_translation_is_noticed(tmp_path, monkeypatch):
    (tmp_path / "module.py").write_text("""print(f"{_('Never said before')}")""")
    monkeypatch.setattr(messages, "APP", tmp_path)
    assert (tmp_path / "fr.po", "missing", "Never said before") in messages.problems()


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "fr_BE"}, "fr"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:fr:en"}, "fr"),
        ({"LANG": "fry_NL"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(environment, language):
    assert locale_language(environment) == language


def test_french_plurals_and_numbers():
    with speaking("fr"):
        assert plural("{count} effect", "{count} effects", 0) == "0 effet"
        assert percent(0.125) == "12,5\u00a0%"
    assert plural("{count} effect", "{count} effects", 0) == "0 effects"
