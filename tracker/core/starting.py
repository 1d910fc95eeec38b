"""Starts a battle."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from rules.play.scenario_setup import ScenarioFile
from rules.play.setup import set_up
from rules.state.events import OptionValue
from rules.state.force import Force
from saves.starting import write_start
from tracker.core.truth.chains import CarryOver


def create(
    path: Path,
    forces: Sequence[Force],
    options: Mapping[str, OptionValue],
    *,
    seed: int | None = None,
    overruled: bool = False,
    after: CarryOver | None = None,
    scenario: ScenarioFile | None = None,
) -> None:
    draft = set_up(
        forces, options, overruled=overruled, after=after.aftermath if after else None, scenario=scenario
    )
    write_start(path, draft, seed, after.battles if after else ())
