import asyncio

from tests.server.hosting import Player, connect, new_key


async def test_a_dumb_terminal_plays_in_lines_and_steps_aside_for_the_app(serve):
    server, key = await serve(), new_key()
    async with await connect(server.port, key, "ada") as connection, asyncio.timeout(60):
        process = await connection.create_process(term_type="dumb")
        process.stdin.write("sixes\nroll = 5 1 1 1 1 1\n")
        said = await process.stdout.readuntil("Round 2.")
        assert "Ada rolls 5 1 1 1 1 1." in said and "\x1b" not in said
        player = await Player.arrive(server.port, key)
        assert (await process.wait()).exit_status == 0
        assert "open elsewhere" not in player.text
