"""A form's choices agree with the commands, in every rule set."""

from random import Random

import pytest

from rules.games.registry import ruleset
from rules.language.command import fields
from rules.language.complete import context_of
from rules.play.choices import legal_choices
from rules.play.game import Game
from rules.state.errors import WarledgerError
from saves.library.option_files import load_options
from tests.random_play import filled_in, random_action
from tests.table import Table
from tracker.core.starting.examples import make_demo
from tracker.core.truth.ledger import Ledger


def field_of(game, verb, name):
    return next(field for field in fields(game.commands[verb]) if field.name == name)


def suggested(game, verb, name, **typed):
    texts = {field_of(game, verb, key): text for key, text in typed.items()}
    return list(field_of(game, verb, name).kind.suggest(context_of(game.context, texts)))


def choices(game, verb, name, **typed):
    texts = {field_of(game, verb, key): text for key, text in typed.items()}
    among = suggested(game, verb, name, **typed)
    return list(legal_choices(game, game.commands[verb], texts, field_of(game, verb, name), among))


def is_accepted(game, line):
    try:
        game.preview(game.parse(line))
    except WarledgerError:
        return False
    return True


def test_only_units_that_may_still_act_are_offered():
    game = Game(Table().do("initiative first=empire", "move alpha double").battle)
    assert choices(game, "shoot", "unit") == ["beta", "boss"]


def test_only_units_with_something_to_heal_are_offered():
    assert choices(Game(Table().do("damage hero 10").battle), "heal", "unit", amount="5") == ["hero"]


def test_a_line_that_is_too_unfinished_to_judge_keeps_its_choices():
    game = Game(Table().do("table 40 40").battle)
    assert sorted(choices(game, "place", "unit")) == sorted(game.battle.units)


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", ["swm-mass", "wotr-skirmish", "starfighter"])
def test_the_targets_offered_are_those_that_the_command_accepts(rules, mapped):
    with Ledger.open(make_demo(rules, mapped=mapped)) as ledger:
        game = Game(ledger.battle)
    random, compared = Random(1), 0
    for _ in range(200):
        action = random_action(random, game.battle)
        if isinstance(getattr(action.command, "target", None), str):
            verb, unit = action.command.verb, action.command.unit
            measures = " ".join(f"{key}=1" for key in action.needs)
            among = suggested(game, verb, "target", unit=unit)
            accepted = [key for key in among if is_accepted(game, f"{verb} {unit} {key} {measures}")]
            assert choices(game, verb, "target", unit=unit) == accepted
            compared += 1
        if compared == 3:
            break
        game.play(filled_in(action), lambda sides: random.randint(1, sides))
    assert compared == 3


def test_a_house_game_offers_only_targets_in_range(tmp_path):
    (file := tmp_path / "game.toml").write_text(
        '[attacks.shoot]\nrange = 12\nrolls = [{ name = "hit", die = 6, needs = 4 }]'
    )
    forces = [
        f'rules = "house"\nname = "{side}"\nside = "{side}"\n[profiles.man]\nname = "Man"\n'
        + "".join(f'[[units]]\nid = "{key}"\nfigures = {{ man = 1 }}\n' for key in units)
        for side, units in {"red": ["bows"], "blue": ["near", "far"]}.items()
    ]
    table = Table(*forces, **load_options(ruleset("house"), str(file)))
    table.do("table 40 40", "place bows 2,2", "place near 2,10", "place far 2,30", "initiative first=red")
    assert choices(Game(table.battle), "shoot", "target", unit="bows") == ["near"]
