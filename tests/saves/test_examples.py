import hashlib
import json
import re
from pathlib import Path

import pytest

from rules.games.registry import RULE_SETS
from rules.state.errors import Refusal
from saves.library.invitations import Invitations
from tests.saves.comparing import contains
from tracker.core.starting.examples import make_demo
from tracker.core.truth.history import History
from tracker.core.truth.ledger import Ledger

FROZEN = sorted(Path(__file__).with_name("frozen").glob("*.battle"))
MAPPED = sorted(Path(__file__).with_name("frozen").glob("map/*.battle"))
SCENARIOS = sorted(Path(__file__).with_name("frozen").glob("scenario/*.battle"))
COMPUTER = sorted(Path(__file__).with_name("frozen").glob("computer/*.battle"))
MID_ROUND = sorted(Path(__file__).with_name("frozen").glob("mid-round/*.battle"))


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_example_plays_the_same_into_a_copy_of_its_own(rules, mapped):
    first, second = make_demo(rules, mapped=mapped), make_demo(rules, mapped=mapped)
    with History.open(first) as one, History.open(second) as other:
        assert first != second
        assert one.battle == other.battle
        assert one.battle.turn.round > 1


def test_the_mass_battle_is_full_size_with_a_squad_about_to_test():
    with History.open(make_demo("swm-mass")) as history:
        units = history.battle.units.values()
        assert len(units) == 20
        assert sum(len(unit.figures) for unit in units) == 150
        assert [(due.kind, due.unit) for due in history.battle.due] == [("morale", "gold")]


def test_every_rule_set_has_a_frozen_save():
    assert {path.stem.partition("-")[2] for path in FROZEN} == set(RULE_SETS)


@pytest.mark.parametrize(
    "save",
    FROZEN + MAPPED + MID_ROUND + SCENARIOS + COMPUTER,
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_a_frozen_save_opens_whole_and_plays_on(warledger, save, tmp_path):
    """These files stand for users' saves. Never regenerate one: a failure here needs a migration."""
    copy = tmp_path / save.name
    copy.write_bytes(save.read_bytes())
    assert contains(warledger.json("show", copy), json.loads(save.with_suffix(".json").read_text()))
    assert warledger("log", copy, "--full").out == save.with_suffix(".log").read_text("utf-8")
    assert [warledger("verify", copy).status, warledger("do", copy, "undo 2", "note Still here").status] == [
        0,
        0,
    ]


def in_the_plural(result):
    """The frozen lines give every subject a singular verb, so a verb's agreement must make no difference."""
    plurals = {"is": "are", "has": "have", "it": "they", "its": "their", "flies": "fly"}
    plurals |= {"passes": "pass", "pass": "pass", "rallies": "rally"}

    def plural(word):
        return plurals.get(word[0], word[0].removesuffix("s"))

    return {**result, "log": [re.sub(r"\b[a-z]+\b", plural, line) for line in result.get("log", [])]}


@pytest.mark.parametrize("save", MID_ROUND, ids=lambda path: path.stem)
def test_a_save_frozen_in_mid_round_or_mid_choice_goes_on_as_it_would_have(save, tmp_path):
    """The `.next` file holds what the release that wrote the save made of each further command."""
    copy = tmp_path / save.name
    copy.write_bytes(save.read_bytes())
    with Ledger.open(copy) as ledger:
        assert bool(ledger.battle.waiting) == save.stem.endswith("choice")
        for expected in map(json.loads, save.with_suffix(".next").read_text("utf-8").splitlines()):
            try:
                result = {"log": [line.text for line in ledger.run(expected["command"]).lines]}
            except Refusal as refusal:
                result = {"refused": refusal.rule}
            assert in_the_plural({"command": expected["command"], **result}) == in_the_plural(expected)


def test_a_frozen_campaign_keeps_its_past_and_its_secrets(warledger):
    save = FROZEN[0].parent / "campaign" / "1.battle"
    assert contains(warledger.json("campaign", save), json.loads(save.with_suffix(".json").read_text()))
    assert ["walker" in warledger("log", save, *seat).out for seat in ([], ["--as", "rebels"])] == [
        True,
        False,
    ]


def test_invitations_as_first_stored_still_open_their_seat():
    digest = hashlib.sha256(b"00ffabcde-fghjk").hexdigest()
    invitations = Invitations("0" * 32)
    invitations.path.write_text(
        f'[{{"seat": "rebels", "name": "Ann", "salt": "00ff", "sha256": "{digest}"}}]'
    )
    assert [each.as_seat.actor for each in invitations.all() if each.accepts("abcde-fghjk")] == ["rebels/Ann"]
