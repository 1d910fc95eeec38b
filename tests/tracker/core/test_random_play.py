from collections import Counter
from random import Random

import pytest

from rules.games.registry import RULE_SETS
from rules.play.prompts import next_prompt
from rules.state.errors import WarledgerError
from rules.state.events import Activated
from saves.library.forces import load_force
from tests.random_play import random_line
from tracker.core.starting.examples import example_forces, example_script
from tracker.core.starting.new_save import create
from tracker.core.starting.scripts import commands_in
from tracker.core.truth.history import History
from tracker.core.truth.ledger import Ledger
from tracker.core.views.queue import queue_rows
from tracker.core.views.words import unit_rows, unit_tags


def play(path, rules, seed, attempts, mapped=False):
    """Yields the ledger and the state before it, after each command that is taken."""
    random = Random(seed)
    create(path, [load_force(file) for file in example_forces(rules)], {}, seed=seed)
    with Ledger.open(path) as ledger:
        script = example_script(f"{rules}/map").read_text().partition("note ")[0] * mapped
        for _, line in commands_in(script.splitlines()):
            before = ledger.battle
            ledger.run(line)
            yield ledger, before, line
        for _ in range(attempts):
            before = ledger.battle
            if len({unit.side for unit in before.in_play()}) < 2:
                return
            line = random_line(random, ledger.save.ruleset, before)
            if random.random() < 0.04 and ledger.step > 3:
                line = random.choice(["undo", "undo 3", "redo"])
            try:
                ledger.run(line, asking=True)
            except WarledgerError:
                prompt = next_prompt(before)
                assert line != prompt.line or prompt.ask, "the next due thing must always be a way forward"
                assert ledger.battle == before
            else:
                yield ledger, before, line


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.slow
def test_undo_is_exact_and_reopening_equals_the_live_state(tmp_path, rules, seed):
    path, states, step = tmp_path / "random.battle", {}, 0
    for ledger, before, line in play(path, rules, seed, 450, mapped=seed % 2):
        battle, step = ledger.battle, ledger.step
        states.setdefault(0, before)
        if line.startswith(("undo", "redo")):
            assert battle == states[step]
        states[step] = battle
        figures = [figure for unit in battle.units.values() for figure in unit.figures]
        assert Counter(f.id for f in figures) == Counter(
            f.id for u in states[0].units.values() for f in u.figures
        )
        assert all(
            0 <= battle.wounds(figure) <= battle.profiles[figure.profile].full_hp for figure in figures
        )
        assert all(count >= 0 for figure in figures for count in figure.counters.values())
        assert all(battle.units[due.unit].in_play for due in battle.due)
        assert ledger.entry(step).lines
        assert queue_rows(battle)
        assert all(
            unit_rows(battle, unit) and unit_tags(battle, unit) is not None for unit in battle.deployed()
        )
    assert states[step].turn.round > 1
    with History.open(path) as reopened:
        assert reopened.step == step
        assert reopened.battle == states[step]
        for earlier in Random(seed).sample(range(step), 25):
            assert reopened.battle_at(earlier) == states[earlier]
        assert reopened.save.verify() > step


@pytest.mark.parametrize("seed", [0])
def test_in_a_mass_battle_no_figure_acts_twice_or_loses_its_activation(tmp_path, seed):
    path = tmp_path / "random.battle"
    assert sum(1 for _ in play(path, "swm-mass", seed, 700)) > 100
    with History.open(path) as history:
        turns = Counter()
        for step in range(1, history.step + 1):
            before, after = history.battle_at(step - 1), history.battle_at(step)
            if after.turn.round > before.turn.round:
                obliged = (unit for unit in before.in_play() if not unit.hidden)
                assert {turns[figure.id] for unit in obliged for figure in unit.living} <= {1}
                turns.clear()
            begun = {
                event.unit
                for event in history.entry(step).events
                if isinstance(event, Activated) and event.on
            }
            if (
                history.entry(step).verb == "leave"
                and before.turn.left == after.turn.left
                and before.turn.active
            ):
                begun -= {unit for unit in begun if turns[after.units[unit].figures[0].id]}
            for unit in begun:
                figures = after.units[unit].figures or before.units[unit].figures
                was_spent = {
                    f.id for u in before.units.values() for f in u.figures if f.this_round.acted_alone
                }
                turns.update(figure.id for figure in figures if figure.id not in was_spent)
            assert max(turns.values(), default=0) <= 1
