"""A member's own armies, which no other member can reach."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from rules.state import limits
from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.force import Force
from rules.state.phrases import quoted, slug, unknown
from saves.disk.errors import explained
from saves.disk.files import write_new
from saves.disk.reading import as_text, read_text, require_small
from saves.library.forces import force_as_text, force_from_text, load_force, named_examples
from saves.library.invitations import hosting_folder

_LONGEST_NAME = 60


class Armies:
    def __init__(self, member: str) -> None:
        self._member = member
        self.folder = hosting_folder() / "armies" / member

    def all(self) -> dict[str, Force]:
        found = {}
        for path in sorted(self.folder.glob("*.toml")):
            with suppress(WarledgerError):
                found[path.stem] = force_from_text(read_text(path, "army"), path.name)
        return found

    def with_examples(self) -> dict[str, Force]:
        """The member's armies and the example ones, so that a new member can play at once."""
        own = self.all()
        return own | {name: load_force(file) for name, file in named_examples().items() if name not in own}

    def named(self, name: str) -> Force:
        armies = self.with_examples()
        if slug(name) not in armies:
            raise NotUnderstood(unknown("army of yours called", name, armies))
        return armies[slug(name)]

    def keep(self, name: str, force: Force) -> None:
        """Stores an army, in place of any of the member's that has the name."""
        path, data = self._path(name), force_as_text(replace(force, side=self._member)).encode()
        if not path.exists() and len(list(self.folder.glob("*.toml"))) >= limits.ARMIES:
            raise NotUnderstood(f"You have reached the limit of {limits.ARMIES} armies; `forget` one first.")
        require_small(data, name, "stored army")
        write_new(path, data, replace=True, private=True)

    def forget(self, name: str) -> None:
        if not self._path(name).exists():
            raise NotUnderstood(unknown("army of yours called", name, self.all()))
        with explained(f"Can't remove {name}"):
            self._path(name).unlink()

    def upload(self, name: str, data: bytes, rules: str | None) -> tuple[Force, list[str]]:
        """Keeps a force file, or anything that `import` reads. Returns it, with what was guessed or left out."""
        from tracker.importing.armies import import_bytes

        self._path(name)
        if len(data) > limits.UPLOAD_BYTES:
            raise NotUnderstood(f"That is over the limit of {limits.UPLOAD_BYTES >> 20} MB for an upload.")
        if not data.strip():
            raise NotUnderstood(
                f"Nothing was sent; put the file after the command, as in upload {name} < army.toml"
            )
        if re.search(rb"(?mi)^\s*(\[\[\s*units\s*\]\]|\[profiles\b|rules\s*=)", data):
            force, notes = force_from_text(as_text(data, name, "force file"), name), []
        else:
            imported = import_bytes(data, slug(name), rules, None)
            force = imported.force
            notes = [
                *(f"Guessed: {each}" for each in imported.guessed),
                *(f"Left out: {each}" for each in imported.left_out),
            ]
        self.keep(name, force)
        return force, notes

    def _path(self, name: str) -> Path:
        if not re.fullmatch(rf"\w[\w .'-]{{0,{_LONGEST_NAME - 1}}}", name.strip()):
            raise NotUnderstood(
                f"{quoted(name)} can't name an army; use up to {_LONGEST_NAME} letters, digits and spaces."
            )
        return self.folder / f"{slug(name)}.toml"
