"""Take docs/pictures/phones.png from a real server: python -m scripts.phone_picture"""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.headless_lab import headless_chromium
from tests.browser.handsets import QUICK, House

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "pictures" / "phones.png"
SIZE = (360, 700)
FRAME = "width:360px;margin:10px;border:8px solid #3a3d48;border-radius:30px"
MIDWAY = ".dx-mine:has(.dx-kept):has([data-do=pick]):has(tbody tr:nth-child(3) .dx-now)"


def shot(phone):
    # Android's typeface, where it is installed.
    phone.page.evaluate("document.body.style.fontFamily = 'Roboto, Liberation Sans, sans-serif'")
    return b64encode(phone.page.screenshot(animations="disabled")).decode()


def screens(house):
    ada, bo = (house.phone(SIZE, "en", theme, device_scale_factor=2) for theme in ("light", "dark"))
    ada.named("Ada"), bo.named("Bo")
    while not ada.shows(MIDWAY):  # the server throws the dice, so it can take another game
        link = ada.creates("decathlon", 3, ["100m", "400m", "discus"], bot2="casual", hints=True)
        invitation = shot(ada)
        bo.sits(link, "Bo")
        while not (ada.shows(MIDWAY) or ada.is_over):
            bo.move() or ada.shows(MIDWAY) or ada.move()
    ada.do("pick")
    yield from (invitation, shot(ada))

    bo.creates("galilee", bot1="casual")
    for _ in range(6):
        bo.sees(".dx-mine, .dx-over")
        bo.move()
    bo.sees(".dx-mine, .dx-over")
    yield shot(bo)

    ada.creates("decathlon", 3, path="pad", name1="Bo", name2="Cy", order="seats")
    for throw in ("5423", "453"):
        for face in throw:
            ada.do("key", face)
        if ada.move():
            ada.move()
    yield shot(ada)


def main():
    with (
        TemporaryDirectory() as folder,
        headless_chromium() as browser,
        House(browser, Path(folder) / "data", *QUICK) as house,
    ):
        phones = (f'<img style="{FRAME}" src="data:image/png;base64,{s}">' for s in screens(house))
        page = browser.new_page()
        page.set_content(f'<div style="display:flex;width:max-content">{"".join(phones)}</div>')
        page.locator("div").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    main()
