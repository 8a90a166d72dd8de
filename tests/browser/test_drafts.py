"""What the script must get right by itself: drafts, doubled clicks, keys, and coming back."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_phones import hurdles, is_offline, is_online
from tests.server.hosting import stored_moves


def holds(phone, **fields):
    for name, value in fields.items():
        expect(phone.page.locator(f"[name='{name}']")).to_have_value(value)


def loses_its_line(phone):
    phone.page.context.set_offline(True)
    is_offline(phone)
    phone.page.context.set_offline(False)
    is_online(phone)


def test_five_names_outlast_a_lost_line_and_a_reload_until_they_are_cancelled(house):
    ada, names = house.phone().named("Ada"), {f"name{at}": f"Kid {at}" for at in range(5)}
    ada.go("/new/decathlon")
    for _ in range(3):
        ada.do("more")
    ada.fill(**names, scoring="medals")
    loses_its_line(ada), holds(ada, **names, scoring="medals")
    ada.page.reload(), holds(ada, **names, scoring="medals")
    ada.tap(".dx-back"), ada.go("/new/decathlon"), holds(ada, name0="Ada", scoring="points")


def test_a_chats_draft_outlasts_the_board_and_a_composition_sends_nothing(house):
    _ada, bo = hurdles(house)
    bo.go("/chat"), bo.fill(text="こん"), bo.tap(".dx-back"), bo.go("/chat"), loses_its_line(bo)
    field = bo.page.locator("[name=text]")
    field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    bo.do("mute"), holds(bo, text="こん")
    assert not bo.shows(".dx-bubble")
    field.press("Enter"), bo.sees(".dx-bubble"), holds(bo, text="")


def test_one_button_takes_only_its_own_fields_and_a_note_outlasts_the_scene(house):
    ada = house.phone().named("Ada")
    bo = house.phone().sits(ada.creates("sixes", 1), "Bo")
    ada.fill(**{"note.note": "it rains", "foe.foe": "Rat", "pool.pool": "nonsense"})
    ada.do("foe"), ada.do("pool"), ada.sees(".dx-refused")
    holds(ada, **{"note.note": "it rains", "foe.foe": "", "pool.pool": "nonsense"})

    bo.tap(".dx-more summary")
    bo.page.locator("[name='note.note']").press_sequentially("I flee")
    ada.do("end"), bo.sees(".dx-over")
    bo.page.keyboard.type(" far")
    ada.go("/next"), ada.do("send"), bo.reads("Scene 2")
    holds(bo, **{"note.note": "I flee far"})


def test_a_slow_double_click_is_one_rethrow_and_three_quick_undos_are_three(house):
    ada, _bo = hurdles(house, hasty=True)
    ada.moves.click(), ada.reads("5 left"), ada.page.wait_for_timeout(600)
    rethrow = ada.moves.filter(has_text="Rethrow")
    rethrow.dblclick(delay=400), ada.page.wait_for_timeout(600)
    assert stored_moves(house.data) == 2
    rethrow.click(), ada.reads("3 left"), ada.page.wait_for_timeout(600)
    ada.page.locator("[data-do=undo]").click(click_count=3)
    expect(ada.moves).to_have_text(["Roll"])  # as a list, it waits for the other buttons to go


def test_a_page_reloads_for_a_new_edition_and_keeps_its_draft(house):
    _ada, bo = hurdles(house)
    bo.go("/chat"), bo.fill(text="soon")
    bo.page.evaluate("document.getElementById('line').dataset.edition = 'dicebox older'")
    with bo.page.expect_event("load"):
        house.stop(), house.start()
    holds(bo, text="soon")


def test_a_proxy_that_drops_the_socket_is_named(house):
    ada = house.phone()
    ada.page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(`${url}-dropped`) } }"
    )
    ada.page.goto(house.url)
    expect(ada.page.locator("#line")).to_contain_text("a proxy may be dropping WebSockets")
    expect(ada.page.locator("#too-old")).to_be_hidden()
    assert "too old" not in (house.data / "server.log").read_text()


@pytest.mark.parametrize(("path", "is_lit"), [("pad", True), ("new", False)])
def test_a_score_sheet_keeps_the_screen_awake(house, path, is_lit):
    ada = house.phone()
    ada.page.add_init_script(
        "navigator.wakeLock = { request: async (kind) => (window.lit = kind, null) }"
    )
    ada.named("Ada").creates("decathlon", 1, path=path)
    assert (ada.page.evaluate("window.lit") == "screen") == is_lit


def test_house_rules_show_their_effect_and_outlast_a_lost_line(house):
    ada = house.phone().named("Ada")
    ada.go("/new/decathlon"), ada.fill(name1="Bo"), ada.do("edit")
    ada.do("send", "hurdles"), ada.fill(rethrows="3"), ada.reads("Yours: mean 20.54")
    loses_its_line(ada), holds(ada, rethrows="3"), ada.reads("Yours: mean 20.54")
    ada.do("send"), ada.do("send", "+add"), ada.fill(title="Tug"), ada.do("send"), ada.do("send")
    ada.page.go_back(), ada.reads("Drop your changes"), ada.do("back")
    ada.do("send", "+keep"), ada.fill(name="Ours"), ada.do("send")
    ada.page.reload(), holds(ada, name1="Bo"), ada.reads("Tug")
    ada.fill(house_rules="#0")
    expect(ada.picture).not_to_contain_text("Tug")
    ada.fill(house_rules="#1"), ada.reads("Tug"), ada.do("send")
    ada.reads("Ours. 110 metre hurdles: 3 rethrows. Tug: like “Shot put”")
