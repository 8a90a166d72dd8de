"""Take docs/pictures/notebook.png in a real JupyterLab: python scripts/notebook_picture.py"""

from pathlib import Path
from tempfile import TemporaryDirectory

from headless_lab import headless_lab, run_cell

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "pictures" / "notebook.png"
SETUP = """\
import dicebox
game = dicebox.new("decathlon", ["Ada", "Bo"], events=["100m", "shot-put", "discus"], seed=11)
while (game.event, game.turn, len(game.moves) > 2) != ("discus", "Ada", True):
    game = game.play(dicebox.advise(game, "points")[0].move)"""
SHOWN = 'dicebox.widget(game, bots={"Bo": "champion"})'


def main():
    with (
        TemporaryDirectory() as folder,
        headless_lab(Path(folder)) as lab,
        lab.notebook(SETUP, SHOWN, scale=1.5) as page,
    ):
        run_cell(page, 0)
        output = run_cell(page, 1)
        output.get_by_role("button", name="Hint").click()
        output.locator(".dx-hint").wait_for()
        page.mouse.move(0, 0)
        page.locator(".jp-Cell").nth(1).screenshot(path=PICTURE, animations="disabled")


if __name__ == "__main__":
    main()
