"""What the screen says when a command or a file is turned down."""

from typing import NamedTuple

from rules.language.parse import OVERRULE, head
from rules.parts.commands.players import Propose
from rules.seats.seat import SPECTATOR
from rules.state.errors import Impossible, NotUnderstood, Refusal, WarledgerError
from rules.state.options import REFEREED
from saves.disk.errors import Damaged, FileProblem, NotSaved, Replaced, without_paths
from tracker.core.truth.history import History


class Notice(NamedTuple):
    """Stays on screen until the next key."""

    title: str
    text: str
    overrulable: str | None = None  # the line that would overrule the refusal, or propose to


_ERROR_TITLES = {
    Refusal: "Not possible",
    NotUnderstood: "Not understood",
    NotSaved: "Not saved",
    Damaged: "Damaged",
    Replaced: "The save was replaced",
    FileProblem: "File problem",
    WarledgerError: "Error",
}


def notice_of(history: History, error: WarledgerError, line: str = "") -> Notice:
    """`line` is the command that was given, if any was."""
    title = next(title for kind, title in _ERROR_TITLES.items() if isinstance(error, kind))
    text = " ".join((without_paths(error, history.save.path) if history.seat.remote else error).lines)
    if line and isinstance(error, Refusal):
        return Notice(
            title if isinstance(error, Impossible) else "Refused", text, _way_round(history, error, line)
        )
    return Notice(title, text)


def _way_round(history: History, refusal: Refusal, line: str) -> str | None:
    """The line that overrules a refusal or, for a side with no referee, proposes to."""
    overruled = None if isinstance(refusal, Impossible) else f"{OVERRULE} {line}"
    if history.seat.is_referee:
        return overruled
    if (
        history.save.is_campaign
        or REFEREED.of(history.battle)
        or history.seat.id == SPECTATOR
        or refusal.rule in ("done", "consent")
    ):
        return None
    if head(line)[0] == Propose.verb:
        return overruled and f"{Propose.verb} {OVERRULE} {line[head(line)[2] :].strip()}"
    return f"{Propose.verb} {overruled or line}" if overruled or refusal.rule == "seats" else None
