"""House rules on a phone and at a table."""

import dicebox
from dicebox.tables import protocol as says
from dicebox.tables.views import AllowedAids
from dicebox.tables.wording import offer_line
from tests.houses import LONG, SUNDAY, SUNDAY_SAID
from tests.server.hosting import at_the_app, until
from tests.server.seating import Person, finish


async def test_a_phone_edits_them_across_lost_lines_and_a_friend_keeps_them(site):
    await site.start()
    ada = await site.phone().named("Ada")
    await ada.tap("go", "/new/decathlon")
    await ada.tap("edit", "house_rules", name0="Ada", name1="Bo", scoring="medals")
    await ada.tap("send", "hurdles")
    await ada.sees("Yours: mean 21.38")
    await ada.tap("peek", rethrows="3")
    await ada.sees("Yours: mean 20.54")
    await ada.reconnect()
    assert "Rethrows" in await ada.tap("peek", rethrows="3")
    await ada.tap("send", rethrows="3")
    await ada.reconnect()
    assert "110 metre hurdles · 3 rethrows" in ada.text
    await ada.tap("send", "+keep")
    await ada.tap("send", name="Ours")
    await ada.reconnect()
    await ada.tap("send")
    assert ada.path.startswith("/t/") and "Championship" in ada.text

    bo = await site.phone().open(ada.path)
    assert SUNDAY_SAID in bo.text
    await bo.tap("sit", name="Bo")
    await bo.sees("House rules")
    await bo.tap("go", f"{bo.path}/house")
    assert "“Ours” is now among the rules" in await bo.tap("send")
    assert "Ours" in await bo.tap("go", "/new/decathlon")


async def test_the_events_on_offer_follow_the_rules_and_a_bad_state_is_passed_over(site):
    await site.start()
    ada = await site.phone().named("Ada")
    game = dicebox.new("decathlon", ["Bo"], house_rules=SUNDAY).play("roll")
    link = f"/g#{dicebox.share(game)}"
    assert SUNDAY_SAID in await ada.tap("go", link)
    assert "throw a 6" in await ada.tap("go", f"{link}/rules")
    await ada.tap("go", f"{link}/house")
    await ada.tap("send")
    assert "Tug of war" not in await ada.tap("go", "/pad/decathlon")
    assert "Tug of war" in await ada.tap("peek", house_rules="#1", **{"events-": "stale"})
    assert "1500 metres (1/4)" in await ada.tap("send")

    for state in "{", "[1, 2, 3, 4]", '["tug", "", [], []]', f'["", "", "{SUNDAY}", []]':
        left = {"#send": "x", "#edits": "house_rules", "#state": state}
        assert "Change the rules" in (await ada.open("/new/decathlon", **left)).text


async def test_the_phones_own_back_is_a_step_in_the_editor(site):
    await site.start()
    ada = await site.phone().named("Ada")
    await ada.tap("go", "/new/decathlon")
    await ada.tap("edit", "house_rules")
    await ada.tap("send", "hurdles")
    await ada.tap("send", rethrows="3")
    ada.heard.clear()
    await ada.socket.send_json({"do": "open", "value": "/", "revision": 0, "fields": {}})
    await ada.sees("Drop your changes")
    assert ada.last("address") == {"path": "/new/decathlon", "push": True}


async def test_the_next_game_offers_the_kept_rules_and_tells_them(site):
    await site.start()
    ada = await site.phone().named("Ada")
    link = f"/g#{dicebox.share(dicebox.new('decathlon', ['Bo'], house_rules=SUNDAY))}"
    await ada.tap("go", f"{link}/house"), await ada.tap("send")
    await ada.creates("decathlon", "Ada", **{"events-hurdles": "on"})
    bo = await site.phone().open(ada.path)
    await bo.tap("sit", name="Bo")
    while "Rematch" not in ada.text:
        await until(lambda: ada.moves or bo.moves or "Rematch" in ada.text, lambda: ada.text)
        for phone in ada, bo:
            if phone.moves:
                await phone.tap("play", "keep" if "keep" in phone.moves else "roll")
    await ada.open(f"{ada.path}/change")
    await ada.tap("send", "decathlon")
    await ada.tap("send", house_rules="#1")
    await bo.sees("Ada offers a game of Decathlon. It is set up in its own way.")
    assert SUNDAY_SAID in await bo.tap("go", f"{bo.path}/terms")
    await ada.tap("go", f"{ada.path}/change"), await ada.tap("send", "decathlon")
    await ada.tap("send", scoring="medals")
    await bo.sees("Championship.*The offer has changed")
    assert SUNDAY_SAID in bo.text


async def test_an_offer_tells_what_it_would_allow(open_referee):
    referee, like = open_referee(), dicebox.new("galilee", ["Ada", "Bo"])
    ada = await Person(referee, "ada").enters(says.Create(like, AllowedAids()))
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
    await finish(ada, bo)
    terms = says.Create(like, AllowedAids(typed_dice=True))
    await ada.asks(says.NextGame(ada.code, ada.view.number, terms))
    assert offer_line(bo.view) == "Ada offers a game of Galilée. Allowed: real dice."


async def test_a_terminal_shows_every_seat_beside_long_rules_and_its_own_review(open_referee, data):
    referee, names = open_referee(), ["Ada", "Bo", "Cy"]
    like = dicebox.new("decathlon", names, house_rules=LONG, events=[*LONG["events"]][:8])
    ada = await Person(referee, "ada").enters(says.Create(like, AllowedAids(typed_dice=True)))
    bo = await Person(referee, "bo").enters(says.Join(ada.code, "Bo"))
    async with at_the_app(referee, data, "bo") as app:
        await app.until(lambda: "Ada (creator)" in app.words)
        assert "more" not in app.words and "open seat" in app.words and "…" in app.words
        await app.press("e")
        assert "The coming game" in app.words
        await app.press("escape")
        await ada.again(dicebox.new("decathlon", names[:2], events=["hurdles"], order="seats"))
        await ada.plays("mark 30"), await bo.plays("mark 5")
        await app.until(lambda: "Review" in app.words)
        await app.press("v")
        await app.until(lambda: "Bo had no choice to make" in app.words)
