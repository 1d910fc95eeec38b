"""The builder's state, and what each key does to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from pathlib import Path

from rules.state.display import Row
from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.force import Force
from rules.state.phrases import counted
from saves.disk.errors import without_paths
from saves.disk.paths import pasted_path
from saves.library.folders import data_folder
from saves.library.forces import card_table_path, keep_card_table, keep_in_library
from tracker.core.library.draft_checks import DraftCheck, check_draft
from tracker.core.library.drafts import RULES, ForceDraft, Item
from tracker.importing import armies
from tracker.importing.card_tables import CardRow, CardTable
from tracker.tui.builder.importing import CardSearch, Source, from_file, read_army, report_page
from tracker.tui.builder.item_form import ItemForm
from tracker.tui.builder.ready_made import unit_picker
from tracker.tui.drawing.lists import FAR, clamp
from tracker.tui.modes.line_input import TextQuestion
from tracker.tui.modes.mode import Mode
from tracker.tui.modes.page import Page
from tracker.tui.paths import ARMY_FILES, CARD_FILES

KEYS = (
    (
        "enter",
        "Edit",
        "Fill in the selected item; there, Enter goes on, ←→ go through the choices, and Escape ends",
    ),
    ("a", "Add", "Add a ready-made unit, from your other forces or the examples"),
    ("p", "Profile", "Add a profile"),
    ("u", "Unit", "Add a unit, of the selected profile if there is one"),
    ("s", "Save", "Save the force in the library, or in a battle send it in"),
    ("i", "Import", "Add a roster, a spreadsheet or a list from a file. Pasting one here does the same"),
    ("/", "Cards", "Search your card table, in a game that has cards"),
    ("c", "Copy", "Copy the selected profile or unit"),
    ("x", "Delete", "Delete it"),
    ("z", "Undo", "Take back the last change"),
    ("v", "View", "Read the whole of the right-hand pane"),
    ("ctrl+o", "Print", "Make the force's sheet, to print"),
    ("q", "Leave", "Leave the builder"),
)


_MOVES = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -10, "pagedown": 10, "home": -FAR, "end": FAR}


class Builder:
    def __init__(
        self,
        draft: ForceDraft,
        file: Path | None,
        keep: Callable[[Force], None] | None = None,
        *,
        remote: bool = False,
    ) -> None:
        """`keep` stores the force in place of the library. A `remote` user reaches none of the host's files."""
        self._keep, self.remote = keep, remote
        self.draft, self.file, self.for_battle = draft, file, draft.battle_options is not None
        self.at = 0
        self.mode: Mode | None = None
        self.message = Row("", "")
        self.closed = False
        self.result: Force | None = None
        self._saved = deepcopy(draft)
        self._undo_stack: list[ForceDraft] = []
        self._last_check: tuple[ForceDraft | None, DraftCheck] = (None, DraftCheck())
        self._cards: CardTable | None = None
        self._warned = False  # that leaving would lose changes

    @property
    def item(self) -> Item:
        self.at = clamp(self.at, 0, len(self.draft.items) - 1)
        return self.draft.items[self.at]

    @property
    def checked(self) -> DraftCheck:
        """The draft's check. It takes about 5 ms and every row that is drawn asks for it, so the last is kept."""
        if self._last_check[0] != self.draft:
            self._last_check = (deepcopy(self.draft), check_draft(self.draft))
        return self._last_check[1]

    @property
    def unsaved(self) -> bool:
        return self.draft != self._saved

    def press(self, key: str, character: str | None) -> None:
        warned, self._warned, self.message = self._warned, False, Row("", "")
        if self.mode:
            self.mode.handle("escape" if key == "ctrl+c" else key, character)
            if self.mode.closed:
                self.mode = None
                if self.item.kind != "force" and not self.item.values:  # added, and then left empty
                    self.draft.remove(self.item)
        elif key in ("q", "escape", "ctrl+c"):
            self.closed, self._warned = warned or not self.unsaved, True
            state = "has not gone in: s sends it" if self.for_battle else "is not saved: s saves it"
            self.message = Row("", f"It {state}, and q again leaves without.", "warn")
        else:
            with self._showing_errors():
                self._act(character or key)

    def paste(self, text: str) -> None:
        """Imports a pasted list, or a file that is dropped on the terminal. A file is imported even from a form."""
        file = None if self.remote else pasted_path(text)
        is_army_file = file and file.suffix.casefold() in ARMY_FILES
        if self.mode and not (is_army_file and isinstance(self.mode, ItemForm)):
            self.mode.paste(text)
            return
        if self.mode:
            self.press("escape", None)
        with self._showing_errors():
            if file:
                self._import(partial(from_file, str(file)))
            else:
                data = text.replace("\r", "\n").encode(errors="replace")
                self._import(partial(armies.import_bytes, data, "Pasted list"))

    def remember(self) -> None:
        """Keeps a copy of the draft, for undoing the change that is about to be made."""
        if self._undo_stack[-1:] != [self.draft]:
            self._undo_stack = [*self._undo_stack[-99:], deepcopy(self.draft)]

    def select(self, item: Item) -> None:
        self.at = next(at for at, each in enumerate(self.draft.items) if each is item)

    def edit(self, item: Item) -> None:
        self.select(item)
        self.mode = ItemForm(self.draft, item, fixed_rules=self.for_battle)

    def ask_for_file(self) -> None:
        self._require_host()
        hint = "a roster, a spreadsheet, a text list or a force file; tab completes"
        self.mode = TextQuestion(
            "Import", hint, lambda file: self._import(partial(from_file, file)), files=ARMY_FILES
        )

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except WarledgerError as error:
            self.message = Row(
                "", str(without_paths(error, data_folder() / "-") if self.remote else error), "bad"
            )

    def _act(self, key: str) -> None:
        actions = {"z": self._undo, "s": self._save, "i": self.ask_for_file, "/": self._search_cards}
        if key in _MOVES:
            self.at += _MOVES[key]
        elif key in actions:
            actions[key]()
        elif key == "a":
            self.mode = unit_picker(self.draft.rules, self._add_ready_made, examples_only=self.remote)
        elif key == "ctrl+o":
            self._make_sheet()
        elif key == "v":
            self.mode = Page((self.draft.title(self.item), self.checked.rows(self.draft, self.item)))
        elif key == "?":
            self.mode = Page(("Keys", [Row(key, text) for key, _, text in KEYS]))
        elif key in ("enter", "right", "l", "p", "u", "c", "x", "delete"):
            self.remember()
            self._change(key, self.draft, self.item)

    def _change(self, key: str, draft: ForceDraft, item: Item) -> None:
        if key in ("enter", "right", "l"):
            self.edit(item)
        elif key == "p":
            self.edit(draft.add_profile({}))
        elif key == "u":
            if not draft.profiles:
                raise NotUnderstood("A unit is made of profiles, so add one first with p.")
            self.edit(draft.add_unit(item if item.kind == "profile" else None))
        elif key == "c" and item.kind != "force":
            self.select(draft.copy(item))
        elif item.kind != "force":
            self.message = Row("", f"{draft.title(item)} is deleted; z brings it back.")
            draft.remove(item)

    def _add_ready_made(self, force: Force) -> None:
        self.remember()
        self.select(self.draft.add_ready_made(force))

    def _undo(self) -> None:
        while self._undo_stack and self._undo_stack[-1] == self.draft:
            self._undo_stack.pop()
        if not self._undo_stack:
            raise NotUnderstood("There is nothing to undo.")
        vars(self.draft).update(vars(self._undo_stack.pop()))  # in place, as a battle keeps hold of its draft

    def _finished(self, refusal: str) -> Force:
        """The force. If an item is unfinished, this opens it and raises."""
        checked = self.checked
        if unfinished := next((item for item in self.draft.items if item.serial in checked.mistakes), None):
            self.edit(unfinished)
            mistake = checked.mistakes[unfinished.serial]
            raise NotUnderstood(f"{refusal}. {self.draft.title(unfinished)}: {mistake}")
        if checked.force is None:
            raise NotUnderstood(f"{refusal}: a force needs a unit.")
        return checked.force

    def _make_sheet(self) -> None:
        from tracker.core.printing.sheets import draft_sheets
        from tracker.tui.modes.sheets import page_for

        if self.remote:
            raise NotUnderstood("Files can't be made from here. In a battle, ssh's `sheet` prints your army.")
        force = self._finished("No sheet")
        if sheets := draft_sheets(self.checked):
            self.mode = page_for(sheets, force.name)

    def _save(self) -> None:
        self.result = force = self._finished("Not saved")
        if self.for_battle:
            self.closed = True
            return
        if self._keep:
            self._keep(force)
        else:
            self.file = keep_in_library(force, self.file)
        self._saved, broken = deepcopy(self.draft), len(self.checked.broken_by(None))
        where = f"in the library as {self.file.name}" if self.file else "among your armies"
        illegal = f", though it breaks {counted(broken, 'rule')}" if broken else ""
        self.message = Row("", f"Saved {where}{illegal}.", "good")

    def _import(self, source: Source) -> None:
        any_rules = not (self.draft.profiles or self.for_battle)
        try:
            imported = read_army(source, self.draft.rules, self._kept_cards(), any_rules=any_rules)
        except armies.NeedsCards:
            self._ask_for_cards(then=partial(self._import, source))
            return
        self.remember()
        self.draft.top.values[RULES] = imported.force.rules
        self.draft.add_force(imported.force)
        self.mode = report_page(imported)

    def _search_cards(self) -> None:
        armies.rules_with_cards(self.draft.rules)
        ask_for_cards = partial(self._ask_for_cards, then=self._search_cards)
        if cards := self._kept_cards():
            self.mode = CardSearch(cards, self._add_card, ask_for_cards)
        else:
            ask_for_cards()

    def _kept_cards(self) -> CardTable | None:
        if self._cards is None and not self.remote and card_table_path().exists():
            self._cards = armies.load_cards(card_table_path())
        return self._cards

    def _require_host(self) -> None:
        if self.remote:
            raise NotUnderstood(
                "Files can't be read from here. Paste the list, or send it with ssh's `upload NAME`."
            )

    def _ask_for_cards(self, then: Callable[[], None]) -> None:
        self._require_host()

        def read(file: str) -> None:
            self._cards = armies.load_cards(file)
            keep_card_table(file)
            then()

        hint = "your own cards as CSV, which is kept for next time"
        self.mode = TextQuestion("Card table", hint, read, files=CARD_FILES)

    def _add_card(self, card: CardRow) -> None:
        self.remember()
        self.select(self.draft.add_profile(card))
