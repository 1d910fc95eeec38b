"""A screen is given no backtick, rule id or figure id. The shell keeps them."""

import re
from pathlib import Path
from random import Random

import pytest

from rules.games.registry import RULE_SETS, ruleset
from rules.state.wording import HOUSE_VALUE, log_line, plain
from saves.library.forces import load_force
from saves.save import Save
from tests.forces import force
from tests.random_play import random_line
from tests.tracker.core.seated import seated
from tracker.core.inputs.submissions import Done, Refused, Submission
from tracker.core.opening import open_save
from tracker.core.starting.examples import example_forces, example_script, make_campaign_demo
from tracker.core.starting.new_save import create
from tracker.core.starting.scripts import commands_in

ATTEMPTS = 25


def submit(battle, line):
    return battle.submit(Submission(line, battle.seen))


def help_texts(opened):
    manual = opened.manual(opened.step)
    pages = (manual.how_to_play, manual.rules, manual.options, *manual.commands.values())
    yield from (row.text for page in pages for row in page)
    yield from (command.summary for command in opened.commands.values())
    yield from (row.text for line in ("help", "help undo", "rule seats") for row in submit(opened, line).rows)


def texts_in_play(battle, line):
    """What a screen shows as a line is previewed and submitted. A line that is not understood may quote any id."""
    preview = battle.previews.of(line)
    yield from (row.text for row in preview.rows if not preview.refused)
    outcome = submit(battle, line)
    if isinstance(outcome, Refused):
        yield outcome.text if outcome.rule else re.sub(r"\.\d+", "", outcome.text)
    elif isinstance(outcome, Done):
        yield from (*battle.log_step(battle.step).texts, *(each.text for each in outcome.lines))
    yield from (part.text for part in battle.view.queue)
    if question := battle.view.question:
        yield from (question.text, *(answer.label for answer in battle.guide.answers().answers))
    if prompt := battle.guide.now().next:
        yield prompt.label


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_play_and_the_help_are_in_plain_words(rules, mapped):
    path, random = Path("ford.battle"), Random(f"{rules}/{mapped}")
    create(path, [load_force(file) for file in example_forces(rules)], {}, seed=1)
    with open_save(path) as battle, Save(path) as save:
        script = example_script(f"{rules}/map").read_text().partition("note ")[0] * mapped
        for _, line in commands_in(script.splitlines()):
            battle.run(line)
        assert [text for text in help_texts(battle) if "`" in text] == []
        texts = []
        for _ in range(ATTEMPTS):
            save.refresh()
            texts += texts_in_play(battle, random_line(random, ruleset(rules), save.battle))
        units, rule_ids = "|".join(battle.view.units), "|".join(ruleset(rules).rules)
    cryptic = re.compile(rf"`|\b({units})\.\d|\[({rule_ids})\]|\((tracker|table)\)")
    # A command that is offered in quotation marks is to be typed, ids and all.
    assert [text for text in texts if cryptic.search(re.sub("“.*?”", "", text))] == []


def test_a_campaigns_help_has_no_backticks():
    with open_save(make_campaign_demo()) as campaign:
        assert [text for text in help_texts(campaign) if "`" in text] == []


def test_a_refusal_names_a_figure_and_keeps_its_rule_apart(warledger, hoth):
    warledger("do", hoth, "kill red.3")
    with seated(hoth) as battle:
        refused = submit(battle, "kill red.3")
    assert refused.text == "Trooper 3 has fallen; “correct red.3 hp=N” brings it back."
    assert refused.rule == "wounds"


def test_the_shell_keeps_a_refusals_rule_and_ids(warledger, hoth):
    assert (
        "Trooper (red.3) has fallen [wounds]; `correct"
        in warledger("do", hoth, "kill red.3", "kill red.3").err
    )


def test_a_note_is_left_as_it_was_typed(hoth):
    with seated(hoth) as battle:
        submit(battle, "note `red.3` and red.4")
        assert "`red.3` and red.4" in battle.log_step(1).texts[0]


def test_a_refusals_verb_agrees_with_a_plural_name(warledger):
    Path("a.toml").write_text(force("empire", miners="trooper = 8"))
    Path("b.toml").write_text(force("rebels", red="trooper = 8"))
    warledger("new", "pit", "--force", "a.toml", "--force", "b.toml", "--overrule")
    assert (
        "until Miners and Red have activated" in warledger("do", "pit", "initiative first=empire", "next").err
    )
    assert "Miners have already activated" in warledger("do", "pit", "activate miners", "activate miners").err


def test_the_log_says_whose_dice_they_were_only_in_full(warledger, hoth):
    warledger("do", hoth, "initiative")
    assert "(tracker)" not in warledger("log", hoth).out
    assert "(tracker)" in warledger("log", hoth, "--full").out


def test_a_line_marks_a_house_value_once():
    line = log_line("2 for cover" + HOUSE_VALUE + ", 1 for mud" + HOUSE_VALUE)
    assert plain(line) == "2 for cover (house value), 1 for mud"
    assert line.text.count("(house value)") == 2
