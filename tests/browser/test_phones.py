"""Playing on the page, in Chromium at a phone's size, and all that befalls a phone meanwhile."""

import re
import signal
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import dicebox
from tests.browser.handsets import SMALL, play_out
from tests.server.hosting import stored_moves
from tests.server.test_openssh import shows_the_turn, ssh, stored_game  # noqa: F401
from tests.tui.driving import typed_for
from tests.tui.terminal import Terminal

IN_SEAT_ORDER = "seats"


def hurdles(house, **how):
    """Ada, who is to throw, and Bo."""
    ada = house.phone(**how).named("Ada")
    link = ada.creates("decathlon", events=["hurdles"], order=IN_SEAT_ORDER, undo=True)
    bo = house.phone().sits(link, "Bo")
    ada.sees(".dx-mine")
    return ada, bo


def is_offline(phone):
    expect(phone.page.locator("#line")).to_have_text("Not connected. Trying again…")


def is_online(phone):
    expect(phone.page.locator("#line")).to_be_empty()


def shows(phone, game):
    """The last move, and whose turn it is."""
    expect(phone.page.locator("#said")).to_contain_text(dicebox.tell(game))
    expect(phone.page.locator(".dx-totals .dx-turn bdi")).to_have_text(game.turn)


def test_two_phones_and_openssh_play_a_decathlon_through_a_reload_and_a_restart(house, ssh):  # noqa: F811
    def dial():
        terminal = stack.enter_context(Terminal(*ssh(house.server.port, "cy")))
        terminal.expect("Compte tes 6")
        return terminal

    def play_until(moves):
        while not (game := stored_game(house.data)).over and len(game.history) < moves:
            if game.turn == "Cy":
                cy.until(lambda: "Your turn!" in cy.text or has_moved(game))
                if len(game.moves) > 1 or game.moves[0].verb == "roll":  # or it plays itself
                    cy.send(typed_for(game).encode())
                cy.until(lambda: has_moved(game))
                cy.until(lambda: shows_the_turn(cy, "Cy", stored_game(house.data)))
            else:
                phones[game.turn].move()
                cy.read(0.01)
        return game

    def has_moved(game):
        return stored_moves(house.data) > len(game.history)

    ada = house.phone().named("Ada")
    link = ada.creates("decathlon", 3)
    bo = house.phone(SMALL, "fr", "dark").sits(link, "Bo")
    phones = {"Ada": ada, "Bo": bo}
    with ExitStack() as stack:
        cy = dial()
        cy.expect("Were you given a code?")
        cy.send(f"{re.search('/t/(....)', link)[1]}\r".encode())
        cy.expect("Score sheet")

        play_until(20)
        bo.page.reload()
        bo.sees(".dx-game:not(.dx-watching)")
        assert len(play_until(60).results) >= 1

        house.stop()
        is_offline(ada)
        house.start()
        is_online(ada), is_online(bo)
        cy = dial()
        cy.expect("Score sheet")
        game = play_until(10_000)
        cy.expect("Rematch")

    assert game.players == ("Ada", "Bo", "Cy") and len(game.results) == 10 and not game.bots
    for phone in (ada, bo):
        phone.sees(".dx-podium")
        assert phone.totals == list(game.standing)
    ada.go("/share")
    with ada.page.expect_download() as download:
        ada.do("download")
    assert dicebox.load(download.value.path()).scores == game.scores


def test_a_lost_network_ends_in_the_true_position(house):
    ada, bo = hurdles(house)
    bo.page.context.set_offline(True)
    is_offline(bo)
    ada.move(), ada.move()
    bo.page.context.set_offline(False)
    is_online(bo)
    shows(bo, stored_game(house.data))
    assert bo.move() and stored_moves(house.data) == 3


def test_a_socket_that_only_looks_open_is_replaced_when_the_phone_wakes(house):
    ada, _bo = hurdles(house)
    house.server.process.send_signal(signal.SIGSTOP)
    try:
        ada.page.evaluate("dispatchEvent(new Event('visibilitychange'))")
        is_offline(ada)
    finally:
        house.server.process.send_signal(signal.SIGCONT)
    is_online(ada)
    assert ada.move()
    shows(ada, stored_game(house.data))


def test_back_and_the_arrow_retrace_the_same_steps(house):
    ada, _bo = hurdles(house)
    ada.move()
    ada.go("/")
    ada.tap(".dx-row.dx-calling")
    ada.go("/rules")
    expect(ada.page.locator("details[open] summary")).to_have_text("110 metre hurdles")
    ada.tap(".dx-back")
    ada.sees(".dx-mine")
    ada.page.go_back()
    ada.sees(".dx-home")
    ada.page.go_back()
    shows(ada, stored_game(house.data))


@pytest.mark.parametrize("pause", [0, 200])
def test_a_double_tap_is_one_move(house, pause):
    ada, _bo = hurdles(house, hasty=True)
    box = ada.moves.bounding_box()
    spot = {"x": box["x"] + box["width"] - 30, "y": box["y"] + 20}  # where Rethrow comes next
    fingers = ada.page.context.new_cdp_session(ada.page)
    start = ada.page.evaluate("Date.now()") / 1000 + 1
    for at in (start, start + pause / 1000):  # dated, so that a busy machine changes nothing
        for phase, points in (("touchStart", [spot]), ("touchEnd", [])):
            touch = {"type": phase, "touchPoints": points, "timestamp": at}
            fingers.send("Input.dispatchTouchEvent", touch)
        if pause:
            ada.reads("Rethrow")
    ada.page.reload()
    ada.reads("Rethrow: 5 left")
    assert stored_moves(house.data) == 1


def test_the_aids_stay_put_whatever_the_moves_are(house):
    ada = house.phone(SMALL).named("Ada")
    ada.creates("decathlon", 1, ["discus", "pole-vault"], undo=True)
    places = set()
    while not ada.shows(".dx-choice > span"):
        places.add(str(ada.page.locator("[data-do=undo]").bounding_box()))
        ada.move()
    assert places == {str(ada.page.locator("[data-do=undo]").bounding_box())}


def test_a_link_is_copied_on_plain_http(house):
    ada = house.phone().named("Ada")
    link = ada.creates("galilee")
    assert ada.page.evaluate("navigator.clipboard") is None
    ada.page.locator("[data-copy]").tap()
    expect(ada.page.locator("#line")).to_have_text("Copied.")
    ada.go("/chat")
    ada.page.locator("[name=text]").press("Control+v")
    expect(ada.page.locator("[name=text]")).to_have_value(link)


def test_a_message_half_typed_outlasts_the_others_moves(house):
    ada, bo = hurdles(house)
    bo.go("/chat")
    field = bo.page.locator("[name=text]")
    field.press_sequentially("Well ")
    ada.move(), ada.move()
    bo.reads("Your turn!")
    bo.page.keyboard.type("played\n")
    expect(field).to_have_value("")
    expect(ada.page.get_by_role("status").last).to_have_text("Bo: “Well played”")


def test_a_keyboard_plays_and_the_title_and_the_announcer_follow(house):
    ada, bo = hurdles(house)
    expect(ada.page).to_have_title("● Your turn! · Decathlon · dicebox")
    expect(bo.page).to_have_title("Decathlon · dicebox")
    for label, moves in (("Roll", 1), ("Keep", 2)):
        button = ada.moves.filter(has_text=label)
        for _ in range(20):
            if button.evaluate("button => button === document.activeElement"):
                break
            ada.page.keyboard.press("Tab")
        ada.page.keyboard.press("Enter")
        expect(ada.picture).to_have_attribute("aria-busy", "false")
        assert stored_moves(house.data) == moves
        shows(bo, stored_game(house.data))
    expect(bo.page).to_have_title("● Your turn! · Decathlon · dicebox")


@pytest.mark.parametrize(("motion", "tumbles"), [("reduce", False), ("no-preference", True)])
def test_the_dice_tumble_unless_motion_is_reduced(house, motion, tumbles):
    ada, _bo = hurdles(house, reduced_motion=motion)
    ada.move()
    animation = "dx-tumble" if tumbles else "none"
    expect(ada.page.locator(".dx-thrown").first).to_have_css("animation-name", animation)


def test_a_watcher_keeps_watching_through_a_reload_and_follows_the_rematch(house):
    ada, bo = hurdles(house)
    board = house.phone().watches(ada.page.url)
    board.page.reload()
    board.sees(".dx-watching")
    play_out(ada, bo)
    ada.do("rematch")
    bo.do("rematch")
    board.sees(".dx-watching:not(.dx-over)")
