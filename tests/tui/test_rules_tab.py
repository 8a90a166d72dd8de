from tests.tui.driving import decathlon, playing


async def test_one_key_opens_the_rules_at_the_event_and_returns():
    async with playing(decathlon("javelin")) as player:
        before = player.text
        await player.press("i")
        await player.pilot.pause()
        assert "▶ Javelin" in player.text and "odd" in player.text
        await player.press("g")
        await player.pilot.pause()
        assert "▶ Javelot" in player.text and "impair" in player.text
        await player.press("g", "I")
        assert player.text == before


async def test_searching_the_rules():
    async with playing() as player:
        await player.press("i", "/")
        await player.type("SWAMP")
        await player.pilot.pause()
        assert "Discus" not in player.text and player.app.screen.query(".-found")
        await player.press("escape")
        assert "Discus" in player.text
