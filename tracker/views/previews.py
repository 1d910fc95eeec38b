"""A command's odds as rows, for the form, the command line and `warledger preview`."""

from collections.abc import Sequence

from rules.engine.decide import Preview
from rules.engine.display import Row
from rules.engine.odds import Modifier, Odds
from rules.engine.phrases import counted, percent

_COLUMNS = 7
_HEIGHTS = "▁▂▃▄▅▆▇█"


def preview_rows(preview: Preview) -> list[Row]:
    odds = preview.odds
    if odds is None:
        return [Row("", line.text, line.tone) for line in preview.lines]
    rows = [Row("", odds.summary, "strong"), *(Row("", warning, "bad") for warning in odds.warnings)]
    rows += _needs(odds)
    if len(odds.spread) > 2:  # the summary says all there is to say of one figure
        rows += [Row("", line) for line in chart(odds.spread)]
    if odds.morale_chance:
        rows.append(Row("", f"{percent(odds.morale_chance)} to force a morale test", "warn"))
    return [*rows, *odds.advice, *(Row("", note, "quiet") for note in odds.notes)]


def chart(spread: Sequence[float]) -> list[str]:
    """The likeliest numbers of casualties as bars; the end columns take in the tails."""
    columns = min(_COLUMNS, len(spread))
    first = max(range(len(spread) - columns + 1), key=lambda start: sum(spread[start : start + columns]))
    last = first + columns - 1
    chances = [sum(spread[: first + 1]), *spread[first + 1 : last], sum(spread[last:])]
    labels = [str(count) for count in range(first, last + 1)]
    labels[0] = f"≤{first}" if first else "0"
    labels[-1] += "+" * (last < len(spread) - 1)
    bars = [_HEIGHTS[round(chance / max(chances) * 7)] * 3 if chance else "" for chance in chances]
    lines = (("", bars), ("Fall", labels), ("", map(percent, chances)))
    return [f"{title:4}" + "".join(cell.rjust(5) for cell in cells) for title, cells in lines]


def _needs(odds: Odds) -> list[Row]:
    """The modifiers that all the dice share, and then each group with its own."""
    if len(odds.groups) < 2:
        return [_modifier(each) for each in odds.modifiers]
    shared = [each for each in odds.modifiers if all(each in group.modifiers for group in odds.groups)]
    rows = [_modifier(each) for each in shared]
    for group in odds.groups:
        dice = counted(group.dice, "die", "dice")
        own = "".join(f", {each}" for each in group.modifiers if each not in shared)
        rows.append(Row("", f"{group.name}: {dice} on {group.needs}+{own}"))
    return rows


def _modifier(modifier: Modifier) -> Row:
    return Row("", str(modifier))
