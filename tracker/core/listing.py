"""A line about each save, for the home screen and `list`."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from rules.play.actions import waiting_on
from rules.state.errors import WarledgerError
from tracker.core.truth.history import History


class Listing(NamedTuple):
    name: str
    path: Path
    rules: str | None = None
    round: int | None = None
    step: int | None = None
    over: bool = False
    sides: tuple[str, ...] = ()
    played: datetime | None = None
    problem: str | None = None
    waiting_on: Sequence[str] = ()
    is_campaign: bool = False
    is_copy: bool = False

    @property
    def progress(self) -> str:
        if self.round is None:
            return "can't be opened"
        stage = "night" if self.is_campaign else "ended in round" if self.over else "round"
        return f"{'damaged, ' if self.problem else 'copy, ' if self.is_copy else ''}{stage} {self.round}"

    @property
    def date(self) -> str:
        return f"{self.played.astimezone():%Y-%m-%d %H:%M}" if self.played else ""


def listing(path: Path) -> Listing:
    try:
        with History.open(path) as history:
            battle = history.battle
            return Listing(
                history.name,
                path,
                battle.rules,
                battle.turn.round,
                history.step,
                battle.over,
                tuple(side.title for side in battle.sides.values()),
                datetime.fromtimestamp(history.save.timeline.time // 1000, UTC),
                str(history.save.damage) if history.save.damage else None,
                () if history.save.is_campaign else waiting_on(battle),
                history.save.is_campaign,
                history.save.copy_of is not None,
            )
    except WarledgerError as error:
        return Listing(path.stem, path, problem=str(error))
