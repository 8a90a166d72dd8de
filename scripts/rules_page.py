"""Write docs/rules.md from the English rule texts: python scripts/rules_page.py"""

from pathlib import Path

from dicebox.core.language import speaking
from dicebox.spec.rulebook import sections

PAGE = Path(__file__).resolve().parent.parent / "docs" / "rules.md"
OPENING = """\
<!-- Written by scripts/rules_page.py. Edit a game's rulebook.en.md, and run it again. -->

# Rules and rulings

The three games as dicebox plays them. A *ruling* settles a point that the published rules leave
open. The app's Rules tab and `dicebox rules [TOPIC]` show this same text, in English or French.
"""


def page():
    with speaking("en"):
        return "\n".join([OPENING, *(f"#{section.markdown}" for section in sections())])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
