"""The `:` line, with completion, history and a live preview."""

from functools import partial
from os.path import commonprefix

from tracker.core.inputs.completion import CompletionView
from tracker.tui.battle.inputs.odds import preview_lines
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.drawing.lists import clamp
from tracker.tui.modes.line_input import LineInput
from tracker.tui.modes.mode import Popup, choice_row, key_hints
from tracker.tui.paths import is_folder, paths


class CommandLine(LineInput):
    label = ":"

    def __init__(self, runner: Runner, line: str = "") -> None:
        super().__init__()
        self._runner, self._history = runner, runner.history.lines
        self.editor.set(line)
        self._recalled = len(self._history)
        self._unsent = ""
        self._cycle: tuple[CompletionView, int] | None = None

    def press(self, key: str, character: str | None) -> None:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._cycle = None
        if key == "enter":
            self._send()
        elif key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        elif character != ":" or self.editor.text:
            self.editor.press(key, character)

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())

    def hints(self, width: int) -> Line:
        line = self.editor.text
        if not line.strip():
            return key_hints(("tab", "Complete"), ("↑↓", "History"), ("enter", "Run"), ("esc", "Back"))
        completion, chosen = self._cycle or (self._completion(patient=False), -1)
        if self._cycle or completion.choices not in ([], [line[completion.start :].casefold()]):
            return choice_row(completion.choices, chosen, width, "tab")
        preview = self._runner.preview(line)
        if preview.rows and not (preview.refused or preview.odds or preview.is_amendment):
            return [Span(f" {preview.rows[0].text}", preview.rows[0].tone)]
        return [Span(f" {completion.usage}", "quiet")] if completion.usage else []

    def strip(self, width: int, rows: int, most: int) -> Popup | None:
        """A popup for odds or a refusal. Any shorter preview fits under the line."""
        preview = self._runner.preview(self.editor.text)
        needs_room = preview.odds or preview.is_forbidden or preview.is_amendment
        rows = most if preview.is_amendment else rows
        return Popup("Preview", preview_lines(preview, width, rows)[:most]) if needs_room else None

    def _send(self) -> None:
        line = self.editor.text.strip()
        self._runner.history.add(line)
        self._recalled = len(self._history)
        self.closed = not line or self._runner.run(line)

    def _recall(self, direction: int) -> None:
        if self._recalled == len(self._history):
            self._unsent = self.editor.text
        self._recalled = clamp(self._recalled + direction, 0, len(self._history))
        self.editor.set([*self._history, self._unsent][self._recalled])

    def _completion(self, *, patient: bool = True) -> CompletionView:
        line = self.editor.text
        prepare = partial(self._runner.opened.completions.prepare, line, paths)
        return self._runner.completions.answer(line, prepare, patient=patient) or CompletionView(0, [])

    def _complete(self, direction: int) -> None:
        """Completes as far as the choices agree, and then goes through them in turn."""
        line = self.editor.text
        completion, chosen = self._cycle or (self._completion(), -1 if direction > 0 else 0)
        start, choices = completion.start, completion.choices
        if not choices:
            return
        shared = commonprefix(choices)  # noqa: RUF071 - these are words, not paths
        if len(choices) == 1:
            unfinished = shared.endswith("=") or is_folder(shared)
            self.editor.set(line[:start] + shared + ("" if unfinished else " "))
        elif not self._cycle and len(shared) > len(line) - start:
            self.editor.set(line[:start] + shared)
        else:
            self._cycle = (completion, (chosen + direction) % len(choices))
            self.editor.set(line[:start] + choices[self._cycle[1]])
