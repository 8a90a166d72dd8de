"""On the games' tabs, a letter means what the manual's table says, and nothing else."""

import re
from pathlib import Path

import dicebox
from dicebox.play.match import WAYS
from tests.tui.driving import decathlon, playing

MANUAL = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")
TABLE = MANUAL.partition("| letter |")[2].partition("\n\n")[0]
MEANINGS = dict(re.findall(r"^\| `([a-z])` \| (.*) \|$", TABLE, re.MULTILINE))


def moments():
    """Each game at its start, at a choice and at its end, and a decided one."""
    games = [
        decathlon("discus", ["Ada", "Bo"]),
        dicebox.new("galilee", ["Ada", "Bo"], seed=1, order="seats", choose_left=True),
        dicebox.new("sixes", ["Kai"], seed=1, foes={"Rat": 1}),
    ]
    for game in games:
        yield from (game, game.play("roll"), dicebox.autoplay(game, "casual"))
    yield dicebox.new("decathlon", ["Ada", "Bo"])
    yield decathlon("hurdles", ["Ada", "Bo"], scores={"Ada": 50}, bots={"Bo": "casual"})


async def test_each_letter_has_the_meaning_in_the_table():
    found = set()
    async with playing() as player:
        for game in moments():
            player.app.present(player.app.own_games.desk.replace(dicebox.Session([game])))
            match = player.app.main.front.match
            for way in WAYS:
                match.set_way(way)
                await player.settle()
                for command in player.app.main.commands():
                    letters = re.findall(r"(?<!\S)[a-z](?!\S)", command.keys)
                    if name := re.match(r"[\w-]+", command.described):
                        found |= {(letter, name[0].lower()) for letter in letters}
    said = {letter: re.findall(r"[\w-]+", words.lower()) for letter, words in MEANINGS.items()}
    assert {(letter, word) for letter, word in found if word not in said.get(letter, ())} == set()
    assert MEANINGS.keys() - {letter for letter, _word in found} == {"y"}  # only questions take it
