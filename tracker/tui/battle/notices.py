"""What the screen says when a command or a file is turned down."""

from typing import NamedTuple

from tracker.core.inputs.submissions import Problem, Refused, Submission

_TITLES: dict[Problem, str] = {
    "refused": "Refused",
    "impossible": "Not possible",
    "not understood": "Not understood",
    "not saved": "Not saved",
    "damaged": "Damaged",
    "replaced": "The save was replaced",
    "file": "File problem",
    "error": "Error",
}


class Notice(NamedTuple):
    """A message that stays on screen until the next key."""

    title: str
    text: str
    way_out: Submission | None = None  # it overrules the refusal, or proposes to


def notice_of(refused: Refused, seen: int) -> Notice:
    """The notice of a refusal. Its way out names the record `seen`, as play may move on behind it."""
    return Notice(
        _TITLES[refused.problem], refused.text, Submission(refused.way_out, seen) if refused.way_out else None
    )
