"""The widget without a browser: its buttons are read from its HTML, and clicked by message."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

import dicebox
from dicebox.notebook.game_widget import GameWidget
from dicebox.profile import Folder, Profile


def page(widget):
    return ElementTree.fromstring(re.sub(r"(<input[^>]*)>", r"\1/>", widget._screen["html"]))


def shown(widget):
    return "".join(page(widget).itertext())


def buttons(widget):
    return [button for button in page(widget).iter("button") if "disabled" not in button.attrib]


def send(widget, do, value="", revision=None, **fields):
    revision = widget._screen["revision"] if revision is None else revision
    click = {"do": do, "value": value, "revision": revision, "fields": fields}
    widget._receive(widget, click, [])


def named(button, label):
    """What follows the label says what the move risks."""
    return re.match(f"{re.escape(label)}($|:| on )", button.get("aria-label", button.text) or "")


def click(widget, label, **fields):
    button = next(b for b in buttons(widget) if named(b, label))
    do = button.get("data-do")
    if do not in ("play", "send"):  # a form among others
        fields = {f"{do}.{key}": value for key, value in fields.items()}
    send(widget, do, button.get("data-value", ""), **fields)


def moves(widget):
    return [str(record.move) for record in widget.game.history]


def discus(**options):
    game = dicebox.new(
        "decathlon", ["Ada", "Bo"], events=["discus"], order="seats", seed=1, **options
    )
    return game.play("roll", dice=[6, 3, 4, 6, 1])


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("decathlon", {}),
        ("galilee", {}),
        ("galilee", {"choose_left": True}),
        ("sixes", {"foes": {f"<Imp {number}>": 1 for number in range(6)}}),
    ],
)
def test_any_game_can_be_clicked_to_its_end(kind, options):
    widget = dicebox.widget(dicebox.new(kind, ["Ada", "Bo"], seed=3, **options), {"Bo": "casual"})
    chance = Random(1)
    for _ in range(3000):
        if widget.game.over:
            break
        useful = [b for b in buttons(widget) if b.get("data-do") in ("play", "pick", "hurry")]
        button = chance.choice(useful)
        send(widget, button.get("data-do"), button.get("data-value", ""))
    assert widget.game.over
    assert widget._screen["replay"]["of"] == len(widget.game.history)


def test_picking_and_keeping_dice():
    widget = dicebox.widget(discus())
    assert [b.get("aria-label") for b in buttons(widget) if b.get("data-do") == "pick"] == [*"646"]
    click(widget, "Keep")
    assert "Keep at least one die first." in shown(widget)
    for place in "0232":
        send(widget, "pick", place)
    click(widget, "Keep 6 6")
    assert moves(widget) == ["roll", "keep 6 6"]


def test_a_hint_picks_the_best_dice_and_marks_the_game():
    widget, best = dicebox.widget(discus()), dicebox.advise(discus(), "win")[0]
    click(widget, "Hint")
    assert f"{best.value:.1%}" in shown(widget)
    click(widget, str(best.move).capitalize())
    assert (widget.game, widget.game.tags) == (discus().play(best.move), {"hints"})
    assert "Advice" not in shown(widget)


def test_bots_move_at_their_pace_and_undo_goes_back_past_them():
    ready = discus(bots={"Bo": "casual"}).play("keep 6")
    widget = dicebox.widget(ready, pace=0.25)
    assert widget._screen["wait"] is None
    click(widget, "Stop")
    assert widget._screen["wait"] == 250
    send(widget, "play", "roll")  # not a person's turn
    send(widget, "step")
    assert widget.game == ready.play("stop").play("roll")
    click(widget, "Fast-forward")
    assert widget.game == dicebox.autoplay(ready.play("stop"))
    click(widget, "Undo")
    assert (widget.game, widget.game.tags) == (ready, {"undo"})


def test_a_click_on_an_older_position_is_ignored():
    widget = dicebox.widget(dicebox.new("decathlon", ["Ada"]))
    revision = widget._screen["revision"]
    send(widget, "play", "roll", revision)
    send(widget, "play", "roll", revision)
    assert moves(widget) == ["roll"]


def test_notes_pools_and_foes():
    game = dicebox.new("sixes", ["Kai"], foes={"Imp": 2}).play("roll", dice=[6, 6, 1, 1])
    widget = dicebox.widget(game)
    click(widget, "Hit Imp", note="<i>ouch</i>")
    assert "<i>ouch</i>" in shown(widget)
    click(widget, "Set the foe", foe="Ogre 2", hits="5")
    click(widget, "Tactic", note=" ")
    click(widget, "Roll", pool="101")
    assert "from 1 to 100" in shown(widget)
    click(widget, "Roll", pool="7")
    assert moves(widget)[1:] == ["hit Imp: <i>ouch</i>", "foe Ogre 2 5", "tactic", "roll 7"]


def test_the_left_die_is_chosen_by_clicking_it():
    game = dicebox.new("galilee", ["Ada", "Bo"], order="seats", choose_left=True)
    widget = dicebox.widget(game.play("roll", dice=[3, 4]))
    click(widget, "Left 4 (↻ 3)")
    assert widget.game.pawns["Ada"] == (0, 3)
    assert "4left3right" in shown(widget)


def test_the_replay_leaves_the_game_alone():
    finished = dicebox.autoplay(discus(), "casual")
    widget = dicebox.widget(finished)
    send(widget, "replay", "1")
    assert "Ada rolls 6 3 4 6 1." in shown(widget)
    assert (widget._screen["replay"]["at"], widget.game) == (1, finished)
    click(widget, "Review")
    assert "Luck" in shown(widget)


def test_the_game_can_be_observed_and_set():
    widget, seen = dicebox.widget(discus()), []
    widget.observe(lambda change: seen.append(change.new), "game")
    click(widget, "Undo")
    widget.game = other = dicebox.new("sixes", ["Kai"])
    assert seen == [discus().undo(), other]
    assert "Kai to play." in shown(widget)
    with pytest.raises(dicebox.SetupError):
        widget.game = "galilee"
    assert widget.game is other


def test_a_failing_bot_is_reported_and_not_asked_again():
    widget = dicebox.widget(discus(), {"Ada": lambda game: "keep 3"})
    with pytest.raises(dicebox.IllegalMove):
        send(widget, "step")
    assert ("only these faces" in shown(widget), widget._screen["wait"]) == (True, None)
    widget = dicebox.widget(discus(), {"Ada": lambda game: 1 / 0})
    with pytest.raises(ZeroDivisionError):
        send(widget, "step")
    assert ("ZeroDivisionError" in shown(widget), widget._screen["wait"]) == (True, None)
    assert "in &lt;lambda&gt;" in widget._screen["html"]
    assert "was choosing move 2 of" in shown(widget)
    assert widget.game == discus()


def test_a_bot_in_the_widget_cannot_read_the_seed():
    seeds = []
    widget = dicebox.widget(discus(), lambda game: seeds.append(game.seed) or game.moves[0])
    send(widget, "step")
    send(widget, "hurry")
    assert len(seeds) > 2 and widget.game.seed == discus().seed not in seeds


@pytest.mark.parametrize(
    "arguments",
    [
        {"game": dicebox.Session()},
        {"game": discus(), "bots": "exprt"},
        {"game": discus(), "pace": -1},
        {"game": discus(), "pace": "fast"},
        {"game": dicebox.new("sixes", ["Kai"]), "bots": "casual"},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(dicebox.SetupError):
        dicebox.widget(**arguments)


def test_in_french():
    dicebox.set_language("fr")
    widget = dicebox.widget(discus())
    click(widget, "Conseil")
    assert "Conseil pour Ada" in shown(widget)


def test_its_built_in_bots_are_saved_with_the_game_and_need_no_seat_in_the_next():
    widget = dicebox.widget(discus(), {"Bo": "expert"})
    assert dicebox.loads(dicebox.dumps(widget.game)).bots == {"Bo": "expert"}
    widget.game = dicebox.new("sixes", ["Kai"])
    assert widget.game.bots == {}
    widget.game = discus()
    assert widget.game.bots == {"Bo": "expert"}


def test_the_first_screen_goes_with_the_widget_itself(monkeypatch):
    opened = []
    monkeypatch.setattr(GameWidget, "open", lambda widget: opened.append(widget._screen))
    dicebox.widget(discus())
    assert "Ada rolls 6 3 4 6 1." in opened[0]["html"]


def test_an_error_in_an_observer_is_shown():
    def save(change):
        dicebox.save(change.new, "no/such/folder.json")

    widget = dicebox.widget(discus().play("keep 6"))
    widget.observe(save, "game")
    with pytest.raises(dicebox.SaveError):
        click(widget, "Stop")
    assert "no such file or folder" in shown(widget) and "Bo to play" in shown(widget)


def test_a_finished_game_reaches_the_history_and_gives_its_code():
    widget = dicebox.widget(discus().play("keep 6"), {"Bo": lambda game: game.moves[0]})
    while not widget.game.over:
        send(widget, "play", str(widget.game.moves[-1]))
        send(widget, "hurry")
    assert list(dicebox.archive()) == [widget.game]
    with pytest.raises(dicebox.SetupError, match="choose from Ada"):
        dicebox.archive().progress("Bo")
    click(widget, "Share")
    assert dicebox.loads(shown(widget)) == widget.game


def test_undo_and_fast_forward_count_though_a_bot_has_moved_since():
    ready = discus(bots={"Bo": "casual"}).play("keep 6")
    widget = dicebox.widget(ready)
    before_stop = widget._screen["revision"]
    click(widget, "Stop")
    seen = widget._screen["revision"]
    send(widget, "step")
    send(widget, "undo", revision=before_stop)  # it would take back a move that was not yet seen
    assert len(widget.game.history) == 4
    send(widget, "hurry", revision=seen)
    assert widget.game.turn == "Ada"
    send(widget, "undo", revision=seen)
    assert widget.game == ready
    send(widget, "undo", revision=seen)  # a quick second tap, made before the first was drawn
    assert widget.game == ready.undo()
    click(widget, "Redo")
    click(widget, "Redo")
    assert widget.game == dicebox.autoplay(ready.play("stop"))


def test_an_events_last_dice_lie_under_its_own_name():
    game = dicebox.new("decathlon", ["Ada"], events=["hurdles", "discus"])
    widget = dicebox.widget(game.play("roll", [6, 5, 4, 3, 2]).play("keep"))
    felt = next(e for e in page(widget).iter("div") if "dx-felt" in e.get("class", ""))
    assert re.match("110 metre hurdles[2-6]{5}Kept.*Discus", "".join(felt.itertext()))


def test_a_scenes_chart_is_of_the_hero_to_move():
    game = dicebox.new("sixes", ["Kai", "Mo"], pools={"Kai": 2, "Mo": 7})
    assert "Sixes on 2 dice" in shown(dicebox.widget(game.play("roll", [6, 1])))
    assert "Sixes on 7 dice" in shown(dicebox.widget(game.play("roll", [1, 1])))


def test_a_french_review_names_its_moves_in_french():
    dicebox.set_language("fr")
    game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    widget = dicebox.widget(game.play("roll", [1, 1, 2, 2, 3]).play("keep"))
    send(widget, "review")
    assert "Relancer" in shown(widget) and not re.search("keep|roll", shown(widget))


def test_a_whole_throw_is_built_typed_and_corrected():
    widget = dicebox.widget(dicebox.new("sixes", ["Kai"], pools={"Kai": 2}))
    for label in ("+ twist die", "+ wound die", "− ordinary die"):
        click(widget, label)
    assert "opportunity" in shown(widget) and not widget.game.history
    click(widget, "Real dice"), send(widget, "send", "faces")
    click(widget, "Roll", note="leaps"), click(widget, "Confirm", faces="5 8 10")
    assert moves(widget) == ["roll 1d6 + 1d8 + 1d10: leaps"]
    assert widget.game.outcome == "opportunity"
    click(widget, "Correct a throw"), send(widget, "send", "#0")
    click(widget, "Correct", faces="6 1")
    assert "dx-refusal" in widget._screen["html"] and 'value="6 1"' in widget._screen["html"]
    click(widget, "Correct", faces="6 1 1")
    assert widget.game.dice == (6, 1, 1) and "Corrected" in shown(widget)


def test_an_evening_is_directed_on_a_bots_turn_and_has_one_recap():
    scene = dicebox.new("sixes", ["Mo", "Kai"], foes={"Ogre": 9}, bots={"Mo": "casual"})
    widget = dicebox.widget(scene)
    stale = widget._screen["revision"]
    click(widget, "Write a note", note="")
    assert "Write the note" in shown(widget) and widget._screen["wait"] is not None
    click(widget, "Call on")
    send(widget, "note", "", stale, **{"note.note": "the ogre flees"})
    assert moves(widget) == ["call Kai", "note: the ogre flees"]
    click(widget, "End the scene")
    click(widget, "Next scene"), click(widget, "Foes −"), click(widget, "Play")
    assert (widget.game.foes, widget.game.bots) == ({}, {"Mo": "casual"})
    click(widget, "Set the foe", foe="Rat x2", hits="1")
    click(widget, "Recap")
    assert re.search("of the evening.*Scene 1.*the ogre flees.*Scene 2.*Rat x2", shown(widget))


def test_a_game_that_a_function_played_is_not_archived_as_the_earlier_bots():
    game = dicebox.new("decathlon", ["Bo"], events=["hurdles"], bots="champion")
    widget = dicebox.widget(game, lambda game: game.moves[0])
    waiting = dicebox.widget(widget.game)
    assert "Bo waits for its bot" in shown(waiting)
    click(widget, "Fast-forward")
    [kept] = dicebox.archive()
    assert (kept.over, kept.bots, kept.tags) == (True, {}, {"own-bot:1"})


def test_a_rematch_seats_the_same_function_and_is_observed():
    game = dicebox.new("decathlon", ["Ada", "Bo"], events=["hurdles"], order="seats")
    widget = dicebox.widget(game.play("mark 30"), {"Bo": lambda game: game.moves[0]})
    click(widget, "Fast-forward"), click(widget, "Rematch")
    assert not widget.game.history and widget.game.seed != game.seed
    click(widget, "Roll"), click(widget, "Keep"), click(widget, "Fast-forward")
    assert len(dicebox.archive()) == 2


def test_a_race_hides_the_rivals_mark_until_the_end_and_is_kept_as_one(home):
    solo = dicebox.new("decathlon", ["Bo"], events=["hurdles"], duplicate=True, seed=4)
    run = dicebox.autoplay(solo, "expert")
    widget = dicebox.widget(dicebox.challenge(run, "Ada"), rival=run)
    assert "Bo" in shown(widget) and "16" not in shown(widget)
    click(widget, "Roll"), click(widget, "Keep")
    result = dicebox.race(widget.game, run)
    assert result.verdict() == "You lose to Bo by 5 points." and result.verdict() in shown(widget)
    assert result.to_frame().loc["hurdles", ["result", "rival"]].tolist() == [11, 16]
    assert Profile(Folder(home)).finished_games()[0].described()[1] == "Race"
    for wrong in (
        lambda: dicebox.widget(solo.reseed(), rival=run),
        lambda: dicebox.race(run, solo),
    ):
        with pytest.raises(dicebox.SetupError, match=r"same dice|finished"):
            wrong()


def test_an_undo_with_nothing_of_ones_own_to_take_back_is_no_aid():
    start = dicebox.new("galilee", ["Bo", "Ada"], bots={"Bo": "casual"}, order="seats")
    widget = dicebox.widget(start.play("roll"))
    send(widget, "undo")
    assert "no move to undo" in shown(widget) and not widget.game.tags and widget.game.history


def test_an_interrupted_bot_is_named_and_can_go_on():
    def bot(game):
        if not asked:
            asked.append(game)
            raise KeyboardInterrupt
        return game.moves[0]

    asked, game = [], dicebox.new("galilee", ["Bo", "Ada"], order="seats")
    widget = dicebox.widget(game, {"Bo": bot})
    send(widget, "step")
    assert "Interrupted" in shown(widget) and widget._screen["wait"] is None
    click(widget, "Fast-forward")
    assert widget.game.turn == "Ada"


def test_a_recap_stays_open_and_current_while_a_bot_plays():
    game = dicebox.new("sixes", ["Kai", "Mo"], bots={"Mo": "casual"}, foes={"Ogre": 9})
    widget = dicebox.widget(game.play("pass"))
    click(widget, "Recap"), send(widget, "step")
    assert re.search("Recap.*Kai passes.*Mo rolls", shown(widget))
