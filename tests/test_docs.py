import re
import shlex
import shutil
from pathlib import Path

import pytest

from docs.tables import PAGES, filled
from saves.demo import example_forces

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_tables_are_current_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert text == filled(text), "run `make docs`"
    assert [
        link for link in re.findall(r"]\((?!http)([^)#]+)", text) if not (page.parent / link).exists()
    ] == []


def test_the_readmes_commands_run(warledger, tmp_path):
    shutil.copytree(ROOT / "saves" / "examples", tmp_path / "saves" / "examples")
    calls = [
        shlex.split(line)[1:]
        for block in blocks(README, "sh")
        for line in block.splitlines()
        if line.startswith("warledger")
    ]
    assert calls
    assert [warledger(*call).status for call in calls] == [0] * len(calls)


def test_every_force_file_in_the_docs_is_legal(warledger, tmp_path):
    forces = [block for page in PAGES for block in blocks(page, "toml") if block.startswith("rules =")]
    assert forces
    for text in forces:
        (tmp_path / "force.toml").write_text(text)
        assert warledger("check", "force.toml").status == 0


def test_both_games_on_the_house_page_can_be_played(warledger, tmp_path):
    games = [block for block in blocks(ROOT / "docs" / "house.md", "toml") if block.startswith("phases")]
    forces = [word for file in example_forces("house") for word in ("--force", file)]
    for name, text, second in zip(("turns", "bag"), games, ("movement", "tidy up"), strict=True):
        (tmp_path / "game.toml").write_text(text)
        assert warledger("new", name, *forces, "--options", "game.toml").status == 0
        assert warledger("do", name, "initiative", "overrule next").status == 0
        assert warledger.json("show", name)["phase"] == second
