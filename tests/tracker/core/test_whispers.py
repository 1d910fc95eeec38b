"""A whisper reaches the sender's team, and nobody else."""

import pytest

from tests.tracker.core.seated import seated
from tracker.core.inputs.submissions import Submission

PLAN = "Take the bridge"


@pytest.fixture
def whispered(warledger, ford):
    assert warledger("do", ford, "--as", "ann", f"whisper {PLAN}").out == f"ann (to team): {PLAN}\n"
    return ford


def test_a_partner_reads_it(warledger, whispered):
    assert "1 unread message" in warledger("show", whispered, "--as", "bob").out
    (message,) = warledger.json("log", whispered, "--as", "bob")["chat"]
    assert message["text"] == PLAN
    assert message["to"] == ["ann", "bob"]


@pytest.mark.parametrize("seat", ["cat", "spectator", "referee"])
@pytest.mark.parametrize("call", [["show"], ["log"], ["log", "--json"], ["report", "md"], ["report", "html"]])
def test_nobody_else_learns_of_it(warledger, ford, seat, call):
    before = warledger(call[0], ford, *call[1:], "--as", seat)
    assert warledger("do", ford, "--as", "ann", f"whisper {PLAN}").status == 0
    assert before.status == 0
    assert warledger(call[0], ford, *call[1:], "--as", seat) == before


def test_many_whispers_hide_nothing_that_was_said_to_all(ford):
    with seated(ford, "ann") as ann:
        for line in ["say Good luck", *["whisper Now"] * 100]:
            ann.run(line)
    with seated(ford, "cat") as cat:
        assert [each.text for each in cat.unread()] == ["Good luck"]
        assert [each.text for each in cat.chat(1)] == ["Good luck"]


def test_a_side_that_joins_the_team_later_does_not_read_it(warledger, whispered):
    assert warledger("do", whispered, "team north ann bob cat").err == ""
    assert warledger.json("log", whispered, "--as", "cat")["chat"] == []


@pytest.mark.parametrize(("seat", "cause"), [("referee", "no team"), ("spectator", "only watches")])
def test_only_a_side_may_whisper(warledger, ford, seat, cause):
    assert cause in warledger("do", ford, "--as", seat, "whisper Hello").err


def test_a_whisper_that_is_sent_twice_is_kept_once(ford):
    with seated(ford, "ann") as ann:
        seen = ann.seen
        for line in ("whisper Go", "whisper Go", "say Go"):
            ann.submit(Submission(line, seen))
        assert [each.line for each in ann.chat(9)] == ["ann (to team): Go", "ann: Go"]


def test_a_save_with_a_whisper_is_sound(warledger, whispered):
    assert "is sound" in warledger("verify", whispered).out
