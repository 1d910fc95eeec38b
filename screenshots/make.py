"""Makes the pictures in this folder, by pressing keys in the real app."""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from saves.demo import make_demo
from saves.ledger import Ledger
from tracker.tui.app import Warledger


class Shot(NamedTuple):
    name: str
    keys: str = ""
    rules: str = "swm-mass"
    size: tuple[int, int] = (110, 32)
    theme: str = "textual-dark"
    home: bool = False


SHOTS = (
    Shot("battle"),
    Shot("shoot", "n enter s r e d enter 1 3 down 7", size=(100, 32)),
    Shot("volley", "slash h i t space left_parenthesis enter enter", size=(80, 24)),
    Shot("morale", "n down down right", size=(80, 24)),
    Shot("replay", "r up up right right right", theme="textual-light"),
    Shot("home", size=(80, 16), home=True),
)


async def take(shot: Shot) -> str:
    save = make_demo(shot.rules)
    app = Warledger(None if shot.home else Ledger(save))
    app.theme = shot.theme
    async with app.run_test(size=shot.size) as pilot:
        await pilot.press(*shot.keys.split())
        await pilot.pause()
        picture = app.export_screenshot()
    # The picture should fetch nothing, so it makes do with the reader's own fonts.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    return picture.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")


def main() -> None:
    for shot in SHOTS:
        with TemporaryDirectory() as home:
            os.environ["WARLEDGER_HOME"] = home
            Path(__file__).with_name(f"{shot.name}.svg").write_text(asyncio.run(take(shot)), "utf-8")


if __name__ == "__main__":
    main()
