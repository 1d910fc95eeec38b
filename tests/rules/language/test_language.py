from contextlib import suppress
from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.games.registry import RULE_SETS, ruleset
from rules.language.command import Command, description, fields
from rules.language.complete import complete
from rules.language.parse import parse, with_ids
from rules.language.words import as_word, words
from rules.play.decide import decide
from rules.state.errors import WarledgerError
from tests.forces import EMPIRE, force
from tests.table import Table

TABLE = Table(EMPIRE, force("rebels", red="trooper = 10", redwing="trooper = 8", off="trooper = 8")).do(
    'correct beta name="Vader\'s Own Fist"'
)


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("ALPHA", "alpha"),
        ("al", "alpha"),
        ("red", "red"),
        ("redw", "redwing"),
        ('"vader\'s own fist"', "beta"),
        ("“Vader's Own Fist”", "beta"),
        ("Vader's", "beta"),
        ("Vader’s", "beta"),
        ("al.3", "alpha.3"),
        ('"Vader\'s Own Fist".2', "beta.2"),
    ],
)
def test_naming_a_unit_or_figure(word, meant):
    assert TABLE.parse(f"Kill {word}").command.unit == meant


@pytest.mark.parametrize("dice", ["dice=4,17", "dice=4, 17", "DICE = 4,17", 'dice="4 17"', "dice=4;17"])
def test_dice_as_people_type_them(dice):
    assert TABLE.parse(f"initiative {dice} first=reb").command.dice == (4, 17)


def test_a_unit_may_share_a_flags_name():
    command = TABLE.parse("flee off off").command
    assert command.unit == "off"
    assert command.off


def test_free_text_is_kept_as_typed():
    text = """It's "odd  [/bold] range=9 \\n # too"""
    assert TABLE.parse(f"NOTE {text}").command.text == text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("kil red", 'There is no command "kil"; did you mean "kill"?'),
        ("kill re", '"re" is ambiguous: it could be the unit red or redwing.'),
        ("kill aplha", 'There is no unit "aplha"; did you mean "alpha"?'),
        ("kill red.11", "There is no figure red.11"),
        ("kill", "`kill` needs UNIT."),
        ("kill red two", '"two" is not a whole number.'),
        ("kill red 0", "0 is too small"),
        ("kill red 1 2", '"2" is not expected there'),
        ('kill "red', "The quotation mark at character 6 is not closed."),
        ("morale red near=al near=al", "`near` is given twice."),
        ("morale red near", "`near` needs a value"),
        ("morale red near= dice=3", "near=UNIT is empty."),
        ("morale red neer=al", 'did you mean "near"?'),
        ("score empire " + "9" * 25, "too large"),
        ("note " + "x" * 9_996, "limit of 10,000 characters"),
        ("note \udcff", "not UTF-8"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_mistake_gets_a_sentence(line, message):
    assert message in TABLE.error(line)


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("ki", ["kill"]),
        ("overrule act", ["activate"]),
        ("kill re", ["red", "redwing"]),
        ("kill boss.", ["boss.1"]),
        ("morale alpha s", ["stand_fast="]),
        ("morale alpha near=", ["boss"]),
        ("flee red through=off,r", ["redwing"]),
        ("set dice=", ["tracker", "table"]),
        ("rule stand", ["stand-fast"]),
        ("nonsense x", []),
    ],
)
def test_completion(line, choices):
    assert complete(line, TABLE.context).choices == choices


@given(st.text())
def test_any_value_can_be_written_as_one_word(value):
    assert [word.value for word in words(as_word(value))] == [value]


_PIECES = [
    *TABLE.rules.commands,
    *["red", "alpha.1", "boss", "hp", "name", "dice", "first", "by", "0", "1", "-3", "20", "empire", "pass"],
]
_PIECES += [field.name for command in TABLE.rules.commands.values() for field in fields(command)]


@given(
    st.sampled_from(
        [
            verb
            for verb, command in TABLE.rules.commands.items()
            if command.decide is not Command.decide and verb not in ("say", "whisper")
        ]
    ),
    st.lists(
        st.tuples(st.sampled_from(_PIECES) | st.text(max_size=3), st.sampled_from([*"   =,.\"'"])), max_size=6
    ),
)
def test_any_line_is_a_step_or_a_clear_error(verb, pieces):
    line = f"{verb} " + "".join(word + joint for word, joint in pieces)
    assert complete(line, TABLE.context).start <= len(line)
    with suppress(WarledgerError):
        assert decide(TABLE.battle, parse(line, TABLE.context), partial(Random(1).randint, 1)).events


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_command_is_explained_and_no_two_share_a_key(rules):
    commands = ruleset(rules).commands.values()
    assert all(description(command) and all(field.help for field in fields(command)) for command in commands)
    keys = [command.key for command in commands if command.key]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        (
            "overrule shoot alp Re range=3 moved support=bet",
            "overrule shoot alpha red range=3 moved support=beta",
        ),
        ('mark Go "pinned down" rounds=2', 'mark gold "pinned down" rounds=2'),
        ("shoot alpha red range=3 commander=none", "shoot alpha red range=3 commander=none"),
        ("note  Re  holds", "note  Re  holds"),
    ],
)
def test_a_line_that_is_kept_for_later_names_its_units_by_id(line, stored):
    assert with_ids(Table().parse(line)) == stored
