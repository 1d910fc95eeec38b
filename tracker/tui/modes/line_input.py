"""Modes that read one line of text on the prompt row."""

from collections.abc import Callable

from rules.state.errors import WarledgerError
from tracker.tui.drawing.editor import Editor
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.modes.mode import Mode, Popup, error_popup
from tracker.tui.paths import completed, path_names, unquoted


class LineInput(Mode):
    label = ""

    def __init__(self, text: str = "") -> None:
        self.editor = Editor(text, offered=bool(text))

    def press(self, key: str, character: str | None) -> None:
        before = self.editor.text
        self.editor.press(key, character)
        if self.editor.text != before:
            self.changed()

    def paste(self, text: str) -> None:
        self.editor.insert(text)
        self.changed()

    def changed(self) -> None:
        pass

    def prompt(self, width: int) -> Line:
        return [Span(f" {self.label} ", "key"), *self.editor.spans(width - len(self.label) - 2)]


class TextQuestion(LineInput):
    """Passes the answer to `on_answer` at Enter. If that raises, it shows the error and stays open."""

    def __init__(
        self,
        label: str,
        hint: str,
        on_answer: Callable[[str], None],
        offered: str = "",
        files: tuple[str, ...] = (),
    ) -> None:
        """Given file endings as `files`, the question asks for a path, which Tab completes."""
        super().__init__(offered)
        self.label, self._hint, self._on_answer, self._files = label, hint, on_answer, files
        self._problem = ""

    def press(self, key: str, character: str | None) -> None:
        self._problem = ""
        if key == "tab" and self._files:
            self.editor.set(completed(self.editor.text, self._files))
        if key != "enter":
            super().press(key, character)
            return
        try:
            self._on_answer(unquoted(self.editor.text) if self._files else self.editor.text)
            self.closed = True
        except WarledgerError as error:
            self._problem = str(error)

    def hints(self, width: int) -> Line:
        found = path_names(self.editor.text, self._files) if self._files and self.editor.text else ""
        return [Span(f" {found or self._hint}", "quiet")]

    def popup(self, width: int, height: int) -> Popup | None:
        return error_popup(self.label, self._problem, width, height) if self._problem else None
