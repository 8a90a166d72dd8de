"""A person who types lines, and all that is said to them."""

import re

from dicebox.disk.files import home
from dicebox.lines.session import PlainPlay
from dicebox.profile import Profile
from dicebox.profile.folder import Folder

DRAWING = re.compile(r"[\x00-\x09\x0b-\x1f#~*|·\u2190-\U0010ffff]| {2}")


class Typist:
    """They begin at any outcome, such as a match or a form."""

    def __init__(self, outcome=None):
        self.heard = []
        self.play = PlainPlay(Profile(Folder(home())), self.heard.append, "Ada")
        self.play.desk.profile.autosave.close()  # a test has nobody to keep out
        self.play.take(outcome)
        self.play.carry_on()

    @property
    def game(self):
        return self.play.front.match.game

    def types(self, *lines):
        """What is said to the last line."""
        for line in lines:
            start = len(self.heard)
            self.play.obey(line)
        return "\n".join(self.heard[start:])
