"""Plays a long battle of 200 units and 2,000 figures into a save."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from rules.play.force_files import read_force
from rules.play.prompts import next_prompt
from tracker.core.starting.new_save import create
from tracker.core.truth.ledger import Ledger

UNITS = 200
FIRST_FRAME = "/10"  # in a unit's row, here and in the baseline
_FORCE = """
rules = "swm-mass"
name = "{side}"
[profiles.trooper]
name = "Trooper"
cost = 6
hp = 10
defense = 15
attack = 4
damage = 10
"""
_UNIT = '[[units]]\nid = "s{number}"\nname = "Squad {number}"\nfigures = {{ trooper = 10 }}\n'


def start(path: Path, units: int = UNITS) -> None:
    halves = {"north": range(units // 2), "south": range(units // 2, units)}
    texts = (
        _FORCE.format(side=side) + "".join(_UNIT.format(number=number) for number in numbers)
        for side, numbers in halves.items()
    )
    create(path, [read_force(text, "benchmark") for text in texts], {}, seed=1)


def play_to(path: Path, step: int) -> None:
    with Ledger.open(path) as ledger:
        commands = _commands(ledger, Random(ledger.step))
        while ledger.step < step:
            ledger.run(next(commands))


def _commands(ledger: Ledger, random: Random) -> Iterator[str]:
    """Each squad moves and then shoots, or only activates. Casualties are brought back, so that the armies last."""
    while True:
        battle = ledger.battle
        prompt = next_prompt(battle)
        assert prompt  # the battle never ends
        weakest = min(random.sample(list(battle.units.values()), 20), key=lambda unit: len(unit.living))
        if len(weakest.living) < 4:
            yield f"correct {next(figure.id for figure in weakest.figures if not figure.alive)} hp=10"
        elif prompt.line.startswith("activate") and prompt.unit and random.random() < 0.8:
            yield f"move {prompt.unit}"
            enemies = [unit for unit in battle.in_play() if unit.side != battle.units[prompt.unit].side]
            target = max(random.sample(enemies, 5), key=lambda unit: len(unit.living))
            if not ledger.battle.due:
                yield f"shoot {prompt.unit} {target.id} range={random.randint(5, 20)} closest"
        else:
            yield prompt.line
