"""Plays a long battle of 200 units and 2,000 figures into a save."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from rules.forces.reading import read_force
from saves.ledger import Ledger, create

UNITS = 200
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


def start(path: Path) -> None:
    halves = {"north": range(UNITS // 2), "south": range(UNITS // 2, UNITS)}
    texts = (
        _FORCE.format(side=side) + "".join(_UNIT.format(number=number) for number in numbers)
        for side, numbers in halves.items()
    )
    create(path, [read_force(text, "benchmark") for text in texts], {}, seed=1)


def play_to(path: Path, step: int) -> None:
    with Ledger(path) as ledger:
        commands = _commands(ledger, Random(ledger.step))
        while ledger.step < step:
            ledger.run(next(commands))


def _commands(ledger: Ledger, random: Random) -> Iterator[str]:
    """Mostly the next due thing; now and then a casualty, or one brought back so that the armies last."""
    while True:
        battle = ledger.battle
        unit = random.choice(list(battle.units.values()))
        if random.random() < 0.6:
            yield ledger.ruleset.next_prompt(battle, None).line
        elif len(unit.living) > random.randint(3, 8):
            yield f"kill {unit.id}"
        else:
            yield f"correct {next(figure.id for figure in unit.figures if not figure.alive)} hp=10"
