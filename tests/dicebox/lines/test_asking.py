"""Any form, asked in lines."""

import pytest

from dicebox import SetupError
from dicebox.pages.forms import Form, FormField, question
from tests.dicebox.lines.typist import Typist

TOWNS = {f"t{number}": f"Town {letter}" for number, letter in enumerate("ABCDEFGH", 1)}
AGE = FormField("age", "Age", "number", 7, numbers=range(100))
FIELDS = [
    FormField("word", "Word", value="old"),
    AGE,
    FormField("town", "Town", "one", "t1", choices=TOWNS),
    FormField("trips", "Trips", "some", ["t2"], choices=TOWNS),
    FormField("twice", "Twice", "number", 0, numbers=range(200), follows=lambda v: 2 * v["age"]),
    FormField(
        "kin",
        "Kin",
        "rows",
        [("Bo", 1), ("Cy", 2)],
        numbers=range(4),
        columns=[FormField("name", "Name"), AGE],
    ),
]
USUAL = Form("", "", FIELDS, dict).send({})


def asked(*lines, work=None):
    sent = []
    ada = Typist(Form("Census", "Send", FIELDS, work or sent.append))
    return ada.types(*lines), sent


@pytest.mark.parametrize(
    ("lines", "changes"),
    [
        ([""] * 10, {}),
        (["new, and odd", "9", "ok"], {"word": "new, and odd", "age": 9, "twice": 18}),
        (
            ["", "", "more", "8", "town c, 1", "3", "ok"],
            {"town": "t8", "trips": ["t1", "t3"], "twice": 3},
        ),
        (["", "", "t5", "none", "ok"], {"town": "t5", "trips": []}),
        ([*[""] * 5, "none", "", "5", "Di, Jr", "ok"], {"kin": [("Cy", 5), ("Di, Jr", 7)]}),
    ],
)
def test_each_shape_is_set_or_kept(lines, changes):
    assert asked(*lines)[1] == [USUAL | changes]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["", "100"], "This goes from 0 to 99, not 100.\nAge: 7."),
        (["", "", "9"], "'9' is not among the choices.\nTown: Town A."),
        (["", "", "town"], "'town' fits several choices"),
        (["", ""], "6. Town F. 2 more: type more."),
        (["", "", "more"], "7. Town G. 8. Town H."),
        (["", "cancel"], "Cancelled."),
    ],
)
def test_what_is_said_while_nothing_is_sent(lines, said):
    heard, sent = asked(*lines)
    assert said in heard and not sent


def test_a_refused_form_is_asked_again_with_its_answers():
    def refuse(_values):
        raise SetupError("the census is closed")

    said, _sent = asked("mine", "ok", work=refuse)
    assert said.startswith("The census is closed.") and said.endswith("Word: mine.")


@pytest.mark.parametrize(("line", "said"), [("Y", "Gone"), ("no", "Cancelled."), ("", "Type yes")])
def test_a_question_takes_only_a_yes(line, said):
    assert Typist(question("Go", "Go?", "Go", lambda: "Gone")).types(line).startswith(said)


def test_a_wrong_value_after_a_command_asks_nothing_so_the_next_line_is_a_move():
    ada = Typist()
    assert ada.types("dice loaded") == "'loaded' is not among the choices."
    assert "Ada rolls" in ada.types("roll")
