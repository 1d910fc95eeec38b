"""A record keeps its command and its dice, so judging it again gives the same events."""

from collections import deque
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from rules.games.registry import RULE_SETS
from rules.play.force_files import read_force
from rules.play.game import Game
from rules.seats.seat import Seat
from rules.state.apply import apply_all
from rules.state.errors import WarledgerError
from saves.journal.records import decode_step
from saves.searching import records_to
from tests.forces import force
from tests.random_play import random_line
from tests.stress.battles import random_layout, small_forces
from tracker.core.starting.new_save import create
from tracker.core.truth.ledger import Ledger


def judge_again(battle, actor, order):
    """Judges a record's command on this battle, with the dice that it had."""
    game, faces = Game(battle, Seat(actor.partition("/")[0])), deque(order.dice)
    game.open_force = lambda name: read_force(order.force, name)
    return game.decide(
        game.parse(order.line),
        lambda sides: faces.popleft() if faces else pytest.fail("the record lacks one of its dice"),
        asking=order.asking,
    )


def states_judged_again(save):
    """For each record in force: the state that its events give, and the state that its command gives."""
    battle = save.battle_at(0)
    for record in records_to(save, save.step):
        if record.kind in ("step", "answer"):
            step = decode_step(record.body)
            again = judge_again(battle, record.actor, step.order).battle
            battle = apply_all(battle, step.events)
            yield battle, again


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_record_of_a_random_battle_is_judged_the_same_again(rules, mapped):
    random = Random(f"{rules}/{mapped}")
    create(path := Path("random.battle"), small_forces(random, rules), {}, seed=1, overruled=True)
    with Ledger.open(path) as ledger:
        layout = list(random_layout(random, ledger.battle)) if mapped else []
        for _ in range(120):
            line = layout.pop(0) if layout else random_line(random, ledger.save.ruleset, ledger.battle)
            with suppress(WarledgerError):
                ledger.run(line, asking=random.random() < 0.7)
        states = list(states_judged_again(ledger.save))
    assert len(states) > 20
    assert all(saved == again for saved, again in states)


def test_a_record_keeps_a_force_whose_file_is_gone(hoth):
    Path("more.toml").write_text(force("rebels", more="scout = 8"))
    with Ledger.open(hoth) as ledger:
        ledger.run("reinforce more.toml")
        Path("more.toml").unlink()
        [(saved, again)] = states_judged_again(ledger.save)
    assert again == saved
