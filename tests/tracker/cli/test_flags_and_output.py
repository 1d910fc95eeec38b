"""What holds for every call: how its flags are read, and how its output is laid out and encoded."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from rules.state.display import Row
from tests.program import WARLEDGER
from tracker.cli.arguments import parser
from tracker.cli.output import page, table

CALLS = next(action.choices for action in parser()._actions if action.choices)
SINGLE = [
    (name, action.option_strings)
    for name, call in CALLS.items()
    for action in call._actions
    if action.option_strings and action.nargs is None and action.dest not in ("force", "set", "level", "team")
]


@pytest.mark.parametrize(("call", "flags"), SINGLE)
def test_a_flag_that_takes_one_value_is_not_given_twice(call, flags, warledger):
    result = warledger(call, flags[0], "1", f"{flags[-1]}=2")
    assert result.status == 2
    assert f"{flags[-1]} takes one value, and is given twice" in result.err


def test_an_option_is_not_set_to_two_values(hoth, warledger):
    result = warledger("check", "empire.toml", "--set", "trust_dice=true", "--set", "trust-dice=false")
    assert result.status == 2
    assert result.err == "The option trust_dice is set twice, to different values.\n"


@pytest.mark.parametrize("value", ["", " "])
@pytest.mark.parametrize(
    ("call", "flag"),
    [
        *((call, "--as") for call, flags in SINGLE if flags == ["--as"]),
        ("new", "--after"),
        ("uninvite", "--name"),
    ],
)
def test_an_empty_value_does_not_pass_for_none(call, flag, value, hoth, warledger):
    result = warledger(call, "hoth", flag, value)
    assert result.status == 2
    assert result.out == ""
    assert f"{flag}: it is empty" in result.err


def test_an_empty_host_is_not_every_address(capsys):
    with pytest.raises(SystemExit):
        parser().parse(["serve", "hoth", "--host", ""])
    assert "--host: it is empty" in capsys.readouterr().err


def test_columns_are_counted_in_cells():
    rows = [("突撃隊", "a"), ("Jose\u0301", "b"), ("🐉", "c")]
    expected = ["突撃隊  a", "Jose\u0301    b", "🐉      c"]
    assert table(rows) == page(Row(*row) for row in rows) == expected


def test_wide_text_is_wrapped_to_the_terminal(monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "24")
    assert page([Row("注", "突" * 15)]) == ["注  " + "突" * 10, "    " + "突" * 5]


def test_piped_output_is_utf8_whatever_the_locale(hoth, warledger):
    warledger("do", "hoth", "note Łukasz")
    ascii_locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with Path("log.txt").open("wb") as file:
        subprocess.run([*WARLEDGER, "log", "hoth"], stdout=file, env=ascii_locale, check=True)
    assert "Łukasz" in Path("log.txt").read_text("utf-8")


def test_help_puts_every_call_in_one_group(warledger):
    listed = re.findall(r"(?m)^  (\S+)", warledger("--help").out)
    assert sorted(listed) == sorted(CALLS)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sim", ["simulate"]),
        ("open hot", ["hoth"]),
        ("demo st", ["starfighter"]),
        ("new x --scenario pu", ["pump-house"]),
    ],
)
def test_a_shell_completes_calls_and_names(hoth, typed, offered):
    line = f"warledger {typed}"
    asking = {
        "_ARGCOMPLETE": "1",
        "COMP_LINE": line,
        "COMP_POINT": str(len(line)),
        "_ARGCOMPLETE_STDOUT_FILENAME": "out",
    }
    subprocess.run(WARLEDGER, env=os.environ | asking, check=True)
    assert Path("out").read_text().split() == offered


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_each_shell_has_a_completion_script(warledger, shell):
    assert "_ARGCOMPLETE" in warledger("completion", shell).out
