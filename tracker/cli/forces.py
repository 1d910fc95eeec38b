"""The call that checks a force file."""

from argparse import Namespace

from rules.engine.phrases import counted, tallied
from rules.forces import muster
from rules.registry import ruleset
from saves.forces import load_force
from saves.option_files import load_options
from tracker.cli.main import REFUSED
from tracker.cli.output import page, say, say_json, table
from tracker.views.data import muster_data


def check(options: Namespace) -> int:
    force = load_force(options.file)
    checked = muster.check(force, load_options(force.rules, options.options, options.set))
    if options.json:
        say_json(muster_data(checked))
    else:
        say(f"{force.name} ({force.rules}): {checked.summary}")
        rows = [
            (
                unit.id,
                unit.name,
                str(checked.points[unit.id]),
                tallied(map(checked.battle.name_of, unit.figures)),
            )
            for unit in checked.units
        ]
        say(*table(rows, indent="  "))
        for unit in checked.units:
            if sheet := ruleset(force.rules).record_sheet(checked.battle, unit)[0]:
                say(
                    "",
                    f"Record sheet: {unit.name}",
                    *page(sheet, indent="  "),
                    *[""] * (unit is checked.units[-1]),
                )
        verdict = (
            f"Illegal, with {counted(len(checked.problems), 'problem')}:" if checked.problems else "Legal."
        )
        say(verdict, *(f"  {problem}" for problem in checked.problems))
    return REFUSED if checked.problems else 0
