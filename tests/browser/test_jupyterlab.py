"""The widget in real JupyterLab. Screenshots go to each test's temporary folder."""

import re

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import dicebox
from scripts.headless_lab import headless_lab, run_cell

expect.set_options(timeout=30_000)

CURRENT = "jupyterapp.shell.currentWidget"
AWKWARD = "<b>$x^2$</b>"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with headless_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab
    assert lab.outside == []
    assert [error for error in lab.errors if "blob:" in error] == []  # the widget's own script


def widget_of(game, pace=0.05):
    return f"import dicebox\ntable = dicebox.widget({game}, pace={pace})\ntable"


def live(page):
    """The widget of the first cell, without the still picture under it."""
    return run_cell(page, 0).locator(".jp-OutputArea-child").first


def button(output, name):
    return output.get_by_role("button", name=re.compile(f"^{re.escape(name)}($|:| on )"))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_turn_of_the_decathlon(lab, theme, tmp_path):
    setup = {"events": ["discus"], "order": "seats", "seed": 7, "bots": {"Bo": "casual"}}
    thrown = dicebox.new("decathlon", ["Ada", "Bo"], **setup).play("roll")
    best = dicebox.advise(thrown, "win")[0].move
    code = widget_of(f"dicebox.new('decathlon', ['Ada', 'Bo'], **{setup})")
    with lab.notebook(code, "print(dicebox.dumps(table.game))", theme=theme) as page:
        output = live(page)
        output.locator(".dx-target").click()
        expect(output.locator(".dx-thrown")).to_have_text(list(map(str, thrown.dice)))
        button(output, "Keep").click()
        expect(output.get_by_role("alert")).to_have_text("Keep at least one die first.")

        face = str(best.faces[0])
        button(output, face).first.click()
        expect(button(output, face).first).to_have_attribute("aria-pressed", "true")
        button(output, f"Keep {face}").click()
        expect(output).to_contain_text(f"Ada keeps {face}.")
        button(output, "Undo").click()
        expect(output).to_contain_text("Ada rolls")

        button(output, "Hint").click()
        expect(output.locator("[aria-pressed=true]")).to_have_count(len(best.faces))
        expect(output.locator(".dx-picture")).to_have_attribute("aria-busy", "false")
        page.screenshot(path=tmp_path / "hint.png", animations="disabled")
        output.locator(".dx-best").press("Enter")
        button(output, "Stop").click()
        expect(output).to_contain_text("Attempt 2 of 3")
        saved = run_cell(page, 1)
        expect(saved).to_contain_text("format")
        assert dicebox.loads(saved.inner_text()) == dicebox.autoplay(thrown.play(best).play("stop"))


@pytest.mark.parametrize("delay", [40, 300])
def test_a_double_click_is_one_move(lab, delay):
    game = "dicebox.new('decathlon', ['Ada'], seed=1)"
    with lab.notebook(widget_of(game), "repr(table.game.history)") as page:
        output = live(page)
        button(output, "Roll").last.dblclick(delay=delay)
        expect(button(output, "Rethrow")).to_be_visible()
        expect(run_cell(page, 1)).to_contain_text("History of 1 move")


def test_a_click_counts_though_a_bot_moves_between_its_press_and_its_release(lab):
    game = "dicebox.new('decathlon', ['Ada'], seed=1, bots='casual')"
    with lab.notebook(widget_of(game, pace=0.2)) as page:
        output = live(page)
        button(output, "Fast-forward").click(delay=600, force=True)
        expect(output.get_by_role("slider")).to_be_visible(timeout=10_000)


def test_a_notebook_is_saved_and_exported_as_the_game_stands_even_after_a_reload(lab):
    def stored():
        return nbformat.read(lab.folder / page.evaluate(f"{CURRENT}.context.path"), 4)

    def save():
        expect(output.locator(".dx-picture")).to_have_attribute("aria-busy", "false")
        assert page.evaluate(f"{CURRENT}.model.dirty")
        page.keyboard.press("Control+s")
        page.wait_for_function(f"!{CURRENT}.model.dirty")
        return stored().cells[0].outputs

    game = "dicebox.new('decathlon', ['Ada'], seed=1, events=['hurdles'])"
    with lab.notebook(widget_of(game)) as page:
        output = live(page)
        button(output, "Roll").last.click()
        still = page.locator("[class^=dx-still]")
        expect(still).to_contain_text("Ada rolls")
        expect(still).to_be_hidden()
        widget, picture = save()
        assert widget.data["text/plain"] == "Run this cell to play."
        assert "Ada rolls" in picture.data["text/html"]

        page.reload()
        button(output, "Keep").click()
        expect(still).to_contain_text("Ada keeps")
        assert "a total of 22" in save()[1].data["text/plain"]

        exported, _resources = HTMLExporter(sanitize_html=True).from_notebook_node(stored())
        page.evaluate(f"{CURRENT}.sessionContext.restartKernel()")
        expect(output).to_contain_text("The kernel is gone.")
        page.goto("about:blank")
        page.set_content(re.sub("<script.*?</script>", "", exported, flags=re.DOTALL))
        read = page.locator(".jp-OutputArea").inner_text()
        assert "a total of 22" in read and "<" not in read and len(read) < 500


def test_a_bots_throw_leaves_a_note_and_its_panel_alone(lab):
    game = "dicebox.new('sixes', ['Mo', 'Kai'], foes={'Ogre': 50}, bots='casual', seed=1)"
    with lab.notebook(widget_of(game, pace=0.2)) as page:
        output = live(page)
        note = output.locator("[name='note.note']")
        note.press_sequentially("the bridge gives way", delay=100)
        expect(note).to_have_value("the bridge gives way")
        expect(note).to_be_focused()
        note.press("Enter")
        expect(note).to_have_value("")


def test_the_focus_survives_a_move_inside_a_shadow_root(lab):
    """marimo puts each widget in one."""
    with lab.notebook(widget_of("dicebox.new('decathlon', ['Ada'], seed=1)")) as page:
        output = live(page)
        output.locator(".dx-picture").evaluate(
            """(picture) => {
                const host = picture.parentElement.appendChild(document.createElement("div"));
                host.attachShadow({ mode: "open" }).append(picture);
            }"""
        )
        output.locator(".dx-primary").press("Enter")
        expect(button(output, "Rethrow")).not_to_be_focused()
        expect(output.locator(".dx-picture")).to_be_focused()


def test_galilee_to_the_end_and_its_replay(lab, tmp_path):
    code = widget_of("dicebox.new('galilee', ['Ada', 'Bo'], seed=4, bots='casual')", pace=60)
    moves = len(dicebox.autoplay(dicebox.new("galilee", ["Ada", "Bo"], seed=4), "casual").history)
    with lab.notebook(code, "table.game.over", theme="dark", height=1400) as page:
        output = live(page)
        expect(button(output, "Fast-forward")).to_be_visible()
        expect(output.get_by_role("slider")).to_be_hidden()
        button(output, "Fast-forward").click()
        expect(output).to_contain_text(f"Move {moves} of {moves}")
        output.get_by_role("slider").fill("0")
        expect(output.locator(".dx-figure")).to_have_text(["0 / 100", "0 / 100"])
        button(output, "Next move").click()
        expect(output).to_contain_text(f"Move 1 of {moves}")
        output.get_by_role("slider").fill(str(moves - 1))
        button(output, "Review").click()
        expect(output).to_contain_text("Chance that Ada wins")
        page.screenshot(path=tmp_path / "replay.png")
        expect(run_cell(page, 1)).to_contain_text("True")


def test_a_scene_with_a_note_and_a_new_foe(lab, tmp_path):
    game = f"dicebox.new('sixes', ['Kai'], foes={{{AWKWARD!r}: 2}}).play('roll', dice=[6, 6, 2, 5])"
    with lab.notebook(widget_of(game), "table.game") as page:
        output = live(page)
        # These letters are JupyterLab's shortcuts for adding and deleting cells.
        output.get_by_label("A note for the next action").press_sequentially("a bad odd blow")
        button(output, "Hint").click()
        expect(output).to_contain_text("Advice for Kai")
        output.locator(".dx-foe").click()
        expect(output).to_contain_text(f"Kai hits {AWKWARD} (1 hit left). “a bad odd blow”")
        output.get_by_text("Dice, notes, foes and heroes").click()
        foe = output.get_by_role("group", name="Add or change a foe").get_by_label("Name")
        foe.fill("Ogre")
        output.get_by_label("Hits", exact=True).fill("3")
        foe.press("Enter")
        expect(output.locator(".dx-foe").last).to_contain_text("3 hits")
        expect(run_cell(page, 1).locator(".dx-foe b")).to_have_text([AWKWARD, "Ogre"])
        page.screenshot(path=tmp_path / "scene.png")
        expect(page.locator("mjx-container")).to_have_count(0)
        expect(page.locator(".jp-Cell")).to_have_count(2)


def test_an_untrusted_notebook_stays_readable(lab, tmp_path):
    values = [
        dicebox.new("decathlon", ["Ada"], events=["discus"]).play("roll", dice=[6, 4, 3, 2, 1]),
        dicebox.new("galilee", ["Ada", "Bo"], order="seats").play("roll", dice=[2, 3]),
        dicebox.odds.sixes(4),
        dicebox.odds.event("100m"),
    ]
    outputs = [
        nbformat.v4.new_output("display_data", {"text/html": v._repr_html_()}) for v in values
    ]
    cell = nbformat.v4.new_code_cell("", outputs=outputs)
    with lab.notebook(cell, theme="dark", height=1400) as page:
        shown = page.locator(".jp-OutputArea")
        expect(shown.locator(".dx-track .dx-die")).to_have_text(list("64321"))
        page.screenshot(path=tmp_path / "untrusted.png")
        expect(shown.locator("svg.dx-rings, style")).to_have_count(0)
        expect(shown.locator("pre:visible")).to_contain_text("O # . A ~")
        assert shown.locator(".dx-fill").first.bounding_box()["height"] > 100
