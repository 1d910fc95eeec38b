"""One step of the log in full, with what any amendment replaced."""

from rules.state.display import GAP, Row
from tracker.core.views.log import StepView, local_time
from tracker.tui.dialogs.page import Page


def step_page(step: StepView) -> Page:
    rows = []
    for line in step.lines:
        rows += [Row("", line.full_text, line.tone), *(Row(" ", detail) for detail in line.details)]
    rows.append(Row("", f"Round {step.round} · {step.actor} · {local_time(step.time)}", "quiet"))
    for mark in reversed(step.marks):
        rows += [GAP, Row("", f"A{mark.text[1:]} · {local_time(mark.time)}", "warn")]
        rows += (Row("Was" if not place else " ", line.full_text) for place, line in enumerate(mark.was))
    return Page((f"Step {step.step}", rows))
