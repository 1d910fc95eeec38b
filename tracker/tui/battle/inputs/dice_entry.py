"""Typing the table's dice, with no need for commas."""

from tracker.tui.drawing.editor import Editor


def type_die(editor: Editor, character: str, sides: int) -> None:
    """Types a character. A space starts the next die, as does a digit too many: on d20s, 146 is 14 and 6."""
    last = editor.text.replace(" ", ",").rpartition(",")[2]
    at_end = editor.cursor == len(editor.text) and not editor.offered
    if character == " ":
        editor.insert("," if last else "")
    elif (
        at_end and sides and last.isdecimal() and character.isdecimal() and int(last[:9] + character) > sides
    ):
        editor.insert(f",{character}")
    else:
        editor.insert(character)
