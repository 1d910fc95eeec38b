"""A preview, fitted to the few rows of a strip."""

from rules.state.phrases import percent
from tracker.core.inputs.previews import OddsView, PreviewView
from tracker.tui.drawing.chart import sparkline
from tracker.tui.drawing.lines import Line, Span, flowed, lay_out, length, spread, wrap

_LONGEST_SPARKLINE = 16


def preview_lines(preview: PreviewView, width: int, rows: int) -> list[Line]:
    """Lays the preview out in full if that fits, and otherwise in brief. A refusal is never cut."""
    whole = lay_out(preview.rows, width)
    if len(whole) <= rows or preview.refused:
        return whole
    if preview.is_amendment:
        shown = len(preview.rows)
        while shown > 1 and len(lay_out(preview.rows[:shown], width)) >= rows:
            shown = min(shown - 1, rows)
        more = f"… and {len(preview.rows) - shown} more; `preview amend` lists them all"
        return [*lay_out(preview.rows[:shown], width)[: rows - 1], [Span(more, "quiet")]]
    if preview.odds is None:
        return [[Span(text)] for text in wrap(" ".join(row.text for row in preview.rows), width, rows)]
    return _in_brief(preview.odds, width, rows)


def _in_brief(odds: OddsView, width: int, rows: int) -> list[Line]:
    summary: list[Line] = [[Span(text, "strong")] for text in wrap(odds.summary, width, 2)]
    spark = [Span(f" {_chances(odds)} ", "label")]
    if len(odds.spread) > 2 and length([*summary[-1], *spark]) <= width:
        summary[-1] = spread(summary[-1], spark, width)
    parts: list[Line] = [[Span(text, "bad")] for warning in odds.warnings for text in wrap(warning, width)]
    parts += (
        [
            Span(f"{each.value:+}".replace("-", "−"), "good" if each.value > 0 else "bad"),
            Span(f" {each.reason}"),
        ]
        for each in odds.modifiers
    )
    tests = odds.test_chances.items()
    parts += ([Span(f"{percent(chance)} to force a {kind} test", "warn")] for kind, chance in tests if chance)
    if odds.has_house_values:
        parts.append([Span("From house values", "quiet")])
    details = [*flowed(parts, width), *lay_out(odds.advice, width)]
    return [*summary, *details[: max(rows - len(summary), 1)]]


def _chances(odds: OddsView) -> str:
    """A sparkline of each likely number of casualties, with the least and the most at its ends."""
    likely = [count for count, chance in enumerate(odds.spread) if chance >= max(odds.spread, default=0) / 50]
    if not likely:
        return ""
    low, high = likely[0], likely[-1]
    step = (high - low) // _LONGEST_SPARKLINE + 1
    return (
        f"{low} {sparkline([sum(odds.spread[at : at + step]) for at in range(low, high + 1, step)])} {high}"
    )
