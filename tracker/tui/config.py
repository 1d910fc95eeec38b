"""The config file: the theme, and keys that have been rebound."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.phrases import unknown
from saves.disk.errors import explained
from saves.disk.files import write_new
from saves.library.folders import config_folder
from tracker.core.inputs.commands import every_verb
from tracker.tui import keys

_BLANK = """\
# Warledger's settings. Help (?) lists the actions that [keys] can rebind.
theme = ""

[keys]
# casualty = "delete"
# due = ["n", "space"]
"""


class Config(NamedTuple):
    theme: str | None = None
    keys: Mapping[str, tuple[str, ...]] = {}
    problem: str | None = None  # why the file was passed over


def config_path() -> Path:
    return config_folder() / "config.toml"


def load_config(themes: Mapping[str, object]) -> Config:
    """Reads the config file, and never raises: a file with a mistake gives the defaults, and a `problem` to show."""
    try:
        if not (text := _text()):
            return Config()
        import tomllib

        return _read({key.casefold(): value for key, value in tomllib.loads(text).items()}, themes)
    except (ValueError, WarledgerError) as error:
        return Config(problem=f"{config_path()} was passed over: {error}")


def save_theme(theme: str) -> None:
    """Writes the theme to the config file, and keeps the rest of it, comments and all."""
    import tomlkit

    try:
        document = tomlkit.parse(_text() or _BLANK)
    except ValueError as error:
        raise NotUnderstood(f"The theme was not kept, as {config_path()} can't be read: {error}.") from None
    document[next((key for key in document if key.casefold() == "theme"), "theme")] = theme
    write_new(config_path().resolve(), tomlkit.dumps(document).encode(), replace=True)


def _text() -> str:
    with explained(f"Can't read {config_path()}"):
        return config_path().read_text("utf-8-sig") if config_path().exists() else ""


def _read(data: dict[str, object], themes: Mapping[str, object]) -> Config:
    for key in data.keys() - {"theme", "keys"}:
        raise NotUnderstood(unknown("setting", key, ["theme", "keys"]))
    theme = str(data.get("theme", "")).casefold()
    if theme and theme not in themes:
        raise NotUnderstood(unknown("theme", theme, themes))
    table = data.get("keys", {})
    if not isinstance(table, dict):
        raise NotUnderstood("`keys` should be a table, headed [keys].")
    rebound = {name.casefold(): _keys(value) for name, value in table.items()}
    known = _action_names() if rebound else []  # listing them loads every rule set
    for name in rebound:
        if name not in known:
            raise NotUnderstood(unknown("action", name, known))
    return Config(theme or None, rebound)


def _keys(value: object) -> tuple[str, ...]:
    given = [str(key) for key in (value if isinstance(value, list) else [value])]
    return tuple(key if len(key) == 1 else key.casefold() for key in given if key)


def _action_names() -> list[str]:
    actions = (*keys.PLAY, *keys.REPLAY, *keys.COMMON, *keys.MAP, *keys.CAMPAIGN)
    return [*(action.name for action in actions), *(keys.FORM + verb for verb in sorted(every_verb()))]
