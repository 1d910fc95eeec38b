import os
import re
import subprocess

import pytest

from saves.library.folders import save_path
from tests.forces import force
from tests.program import WARLEDGER

NEW = ("--force", "empire.toml", "--force", "rebels.toml")


def test_a_new_battle_is_at_step_0_of_round_1(warledger, hoth):
    shown = warledger.json("show", "hoth")
    keys = ("name", "rules", "step", "round", "phase", "over", "turn", "activations_left", "due")
    assert [shown[key] for key in keys] == ["hoth", "swm-mass", 0, 1, "initiative", False, None, None, []]
    assert shown["sides"][0] == {"id": "empire", "name": "The Empire", "score": 0}
    assert shown["units"][0]["figures"][9] == {
        "id": "alpha.10",
        "profile": "sergeant",
        "alive": True,
        "hp": 30,
    }


def test_a_save_is_a_name_or_a_path(home, tmp_path, monkeypatch):
    assert [str(save_path(save)) for save in ("a.b", "a.battle", "x/a")] == [
        f"{home}/a.b.battle",
        "a.battle",
        "x/a",
    ]
    monkeypatch.delenv("WARLEDGER_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, appauthor: tmp_path / name)
    assert save_path("hoth") == tmp_path / "warledger" / "hoth.battle"


def test_new_never_overwrites(warledger, hoth):
    before = hoth.read_bytes()
    result = warledger("new", "hoth", *NEW)
    assert result.status == 2
    assert "already exists" in result.err
    assert hoth.read_bytes() == before
    assert [path.name for path in hoth.parent.iterdir() if path.is_file()] == ["hoth.battle"]


def test_an_illegal_force_is_refused_until_overruled(warledger, hoth, tmp_path):
    (tmp_path / "rebels.toml").write_text(force("rebels", few="trooper = 2", many="trooper = 12"))
    result = warledger("new", "endor", *NEW)
    assert result.status == 1
    assert result.err.count("[squad-size]") == 2
    assert not save_path("endor").exists()
    assert warledger("new", "endor", *NEW, "--overrule").out == f"{save_path('endor')}\n"
    assert "Overruled [squad-size]: Few has 2 troops" in warledger("log", "endor", "--full").out


def test_check_gives_points_and_problems(warledger, tmp_path):
    (tmp_path / "f.toml").write_text("\ufeff" + force("a", few="trooper = 2", hero="hero = 1"), "utf-8")
    checked = warledger.json("check", "f.toml")
    assert checked["legal"] is False
    assert checked["points"] == 40
    assert warledger("check", "f.toml").status == 1
    assert [(each["rule"], each["unit"]) for each in checked["problems"]] == [("squad-size", "few")]


def test_a_seed_repeats_the_dice_however_the_commands_are_split(warledger, hoth):
    warledger("new", "again", *NEW, "--seed", "7")
    together = warledger("do", "hoth", "note x", "initiative").out
    assert together == warledger("do", "again", "note x").out + warledger("do", "again", "initiative").out


def test_do_reads_a_script_and_stops_at_the_first_failure(warledger, hoth):
    script = b"\xef\xbb\xbf# setup\r\ninitiative first=empire\r\n\r\n  activate alpha\r\nactivate red\r\nkill red\r\n"
    result = warledger("do", "hoth", stdin=script)
    assert result.status == 1
    assert re.findall(r"(?m)^#\d+ ", result.out) == ["#1 ", "#2 "]
    assert result.err.startswith('Line 5, "activate red": Red can\'t activate')
    assert warledger.json("show", "hoth")["step"] == 2


def test_do_answers_each_line_as_it_arrives(hoth):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*WARLEDGER, "do", "hoth"], env=environment, **pipes) as process:
        process.stdin.write(b"note one\n")
        assert process.stdout.readline() == b"#1 Note: one\n"


def test_help_rule_and_preview_are_not_steps(warledger, hoth):
    before = hoth.read_bytes()
    assert "kill UNIT [N]" in warledger("do", "hoth", "help kill").out
    assert "costliest" in warledger("do", "hoth", "rule Morale-Roll").out
    assert "leaving 8 of 10" in warledger("preview", "hoth", "kill red 2").out
    assert warledger("preview", "hoth", "morale red").status == 1
    assert hoth.read_bytes() == before


def test_preview_of_a_morale_test(warledger, hoth):
    warledger("do", "hoth", "kill red 6", "overrule next", "overrule next")
    odds = warledger.json("preview", "hoth", "morale red near=hero")
    assert [odds["dice"], odds["needs"], odds["chance"]] == [1, 9, 0.4]
    assert [(each["rule"], each["value"]) for each in odds["modifiers"]] == [("morale-modifiers", -4)]


def test_show_and_log_look_back(warledger, hoth):
    warledger("do", "hoth", "kill red")
    then = warledger("show", "hoth", "--json").out
    warledger("do", "hoth", "initiative", "overrule next", "kill gold")
    assert warledger("show", "hoth", "--at", "1", "--json").out == then
    assert [warledger.json("show", "hoth", "--round", number)["step"] for number in (1, 2)] == [0, 3]
    assert [step["step"] for step in warledger.json("log", "hoth", "--round", "2")["steps"]] == [3, 4]
    assert re.findall(r"(?m)^#\d+", warledger("log", "hoth", "--at", "2").out) == ["#1", "#2"]


def test_control_characters_never_reach_the_terminal(warledger, hoth):
    printed = warledger(
        "do", "hoth", "note \x1b]0;x\x07 \x9b [/bold]\n#9 forged", 'correct red name="\x1b[2J"'
    ).out
    for call in (["log"], ["show"], ["log", "--json"], ["show", "--json"]):
        printed += warledger(*call, "hoth").out
    printed += warledger("do", "hoth", "kill \x1b[2K").err
    assert not re.search("[\x1b\x07\x9b]|\n#9", printed)
    assert "[/bold]" in printed


def test_list_shows_each_save_even_a_broken_one(warledger, hoth):
    hoth.with_name("junk.battle").write_text("junk")
    saves = {each["name"]: each for each in warledger.json("list")["saves"]}
    assert saves["hoth"]["round"] == 1
    assert "not a Warledger save" in saves["junk"]["problem"]


def test_damage_is_found_shown_around_and_repaired(warledger, hoth):
    warledger("do", "hoth", "kill red", "kill red")
    hoth.write_bytes(hoth.read_bytes()[:-1] + b"?")
    shown = warledger("show", "hoth")
    assert shown.status == 0
    assert "step 1" in shown.out
    assert "warledger repair" in shown.err
    calls = (["verify"], ["do", "note x"], ["repair"], ["verify"])
    assert [warledger(call[0], "hoth", *call[1:]).status for call in calls] == [1, 2, 0, 0]
    assert warledger.json("show", "hoth")["step"] == 2


def test_rules_help_and_version(warledger):
    assert "swm-mass" in warledger("rules").out
    assert all(
        word in warledger("rules", "swm-mass").out for word in ("panic-spreads", "first_phase=2", "flee")
    )
    assert "a house rule, standing in for one" in " ".join(warledger("rules", "starfighter").out.split())
    assert "verify" in warledger("--help").out
    assert re.fullmatch(r"warledger \d+\.\d+\.\d+\n", warledger("--version").out)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (["show", "hot"], 'did you mean "hoth"'),
        (["show", "./nowhere"], "There is no save at"),
        (["show", "./empire.toml"], "is not a Warledger save"),
        (["repair", "./empire.toml"], "is not a Warledger save"),
        (["show", "./home"], "is a directory"),
        (["show", "hoth", "--at", "5"], "There is no step 5"),
        (["replay", "hoth", "--round", "9"], "There is no round 9"),
        (["open", "hoth"], "needs a terminal"),
        (["check", "absent.toml"], "no such file"),
        (["check", "home/hoth.battle"], "not UTF-8"),
        (["check", "huge.toml"], "limit of 5 MB"),
        (["check", "empire.toml", "--set", "morale"], "should be KEY=VALUE"),
        (["new", "x" * 300, *NEW], "too long"),
        (["new", "solo", "--force", "empire.toml"], "needs two sides"),
        (["do", "hoth", "x" * 10_001], "limit of 10,000 characters"),
        (["do", "hoth", "overrule"], "needs COMMAND"),
        (["do", "hoth", "reinforce a\0b"], "null character"),
        (["rules", "chess"], "There is no rule set"),
        (["dance"], "invalid choice"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_input_gets_one_sentence_and_changes_nothing(warledger, hoth, tmp_path, call, says):
    (tmp_path / "huge.toml").write_bytes(b"#" * (5 * 2**20 + 1))
    before = hoth.read_bytes()
    result = warledger(*call)
    assert result.status == 2
    assert result.out == ""
    assert result.err.count("\n") == 1
    assert hoth.read_bytes() == before
    assert says in result.err
