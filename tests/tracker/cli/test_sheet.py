"""The `sheet` call: what it takes, and where it writes."""

import pytest

from rules.games.registry import RULE_SETS
from rules.seats.seat import Seat
from rules.state.errors import NotUnderstood
from saves.library.forces import library
from tests.forces import EMPIRE, force
from tracker.cli.remote_calls import serve_line
from tracker.core.opening import open_save
from tracker.core.starting.examples import make_demo


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_unit_of_an_example_battle_is_written(warledger, tmp_path, rules):
    save = make_demo(rules)
    warledger("sheet", save, "-o", "out.html")
    units = [unit for unit in warledger.json("show", save)["units"] if unit["figures"]]
    assert (tmp_path / "out.html").read_text("utf-8").count('<article class="unit"') == len(units)


def test_a_force_may_be_a_file_of_any_name_or_in_the_library(warledger, tmp_path):
    library().mkdir(parents=True)
    for path in (tmp_path / "army.txt", library() / "kept.toml"):
        path.write_text(EMPIRE)
    sheets = [warledger("sheet", name).out for name in ("army.txt", "./army.txt", "kept", "kept.toml")]
    assert all("<h1>The Empire</h1>" in each for each in sheets)


def test_a_name_that_fits_a_save_and_a_force_says_how_to_get_the_force(warledger, hoth):
    library().mkdir(parents=True)
    (library() / "hoth.toml").write_text(EMPIRE)
    assert "give hoth.toml" in warledger("sheet", "hoth").err


def test_one_sides_sheet_has_no_other_army(warledger, hoth):
    assert "Empire" not in warledger("sheet", "hoth", "--side", "Rebels").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("hoht", 'did you mean "hoth"'),
        ("missing.toml", "missing.toml"),
        ("hoth --side rebls", 'did you mean "rebels"'),
        ("empire.toml --side rebels", "There is no side"),
        ("empire.toml --as rebels", "is a force"),
        ("hoth --set rounds=3", "are for a force"),
        ("hoth -o out.pdf", "should end in .html"),
    ],
)
def test_a_mistake_is_named(warledger, hoth, arguments, cause):
    assert cause in warledger("sheet", *arguments.split()).err


@pytest.mark.parametrize(("flags", "is_kept"), [((), True), (("--overwrite",), False)])
def test_a_file_is_replaced_only_when_asked(warledger, hoth, tmp_path, flags, is_kept):
    (tmp_path / "out.html").write_text("mine")
    warledger("sheet", "hoth", "-o", "out.html", *flags)
    assert ((tmp_path / "out.html").read_text("utf-8") == "mine") == is_kept


def test_a_save_is_never_written_over(warledger, hoth, tmp_path):
    (tmp_path / "out.html").write_bytes(hoth.read_bytes())
    warledger("sheet", "hoth", "-o", "out.html", "--overwrite")
    assert (tmp_path / "out.html").read_bytes() == hoth.read_bytes()


def test_users_text_stays_text(warledger, tmp_path):
    text = force("ann", only="medic = 5")
    for name in ("The Ann", "Medic", "Only"):
        text = text.replace(f'"{name}"', f'"<i>{name}"')
    (tmp_path / "ann.toml").write_text(text)
    page = warledger("sheet", "ann.toml").out
    assert page.count("&lt;i&gt;") >= 4
    assert "<i>" not in page


@pytest.mark.parametrize("flags", ["", "--side empire", "--side rebels"])
def test_a_guest_gets_what_the_host_would_for_that_seat(warledger, hoth, capsys, flags):
    warledger("do", "hoth", "hide boss")
    at_the_host = warledger("sheet", "hoth", "--as", "rebels", *flags.split()).out
    with open_save(hoth, Seat("rebels", remote=True)) as save:
        serve_line(save, f"sheet {flags} --as referee")
    assert capsys.readouterr().out == at_the_host


@pytest.mark.parametrize("flag", ["-o out.html", "--options empire.toml"])
def test_a_guest_names_none_of_the_hosts_files(hoth, flag):
    with open_save(hoth, Seat(remote=True)) as save, pytest.raises(NotUnderstood, match="only at the host"):
        serve_line(save, f"sheet {flag}")
