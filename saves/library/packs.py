"""Campaign packs: those that are shipped, and the user's own in the data folder."""

from collections.abc import Callable
from pathlib import Path

from rules.campaign.pack_files import PackFile, read_pack
from rules.state import limits
from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.phrases import slug, unknown
from saves.disk.errors import FileProblem
from saves.disk.paths import plain_path
from saves.disk.reading import as_text, read_bytes
from saves.library.folders import data_folder, newest_first
from saves.library.scenarios import named_scenario

SHIPPED = Path(__file__).parent.with_name("packs")


def own_packs() -> Path:
    return data_folder() / "packs"


def pack_files() -> dict[str, Path]:
    """The pack files, by name. The user's own take the place of shipped ones of the same name."""
    files = (*sorted(SHIPPED.glob("*.toml")), *sorted(newest_first(own_packs(), "*.toml")))
    return {slug(file.stem): file for file in files}


def is_shipped(name: str) -> bool:
    return pack_files()[name].parent == SHIPPED


def readable_packs(warn: Callable[[str], object] = lambda problem: None) -> dict[str, PackFile]:
    """The packs that can be read, by name. `warn` is told what is wrong with each of the others."""
    found = {}
    for name, file in pack_files().items():
        try:
            found[name] = _load(file)
        except WarledgerError as error:
            warn(str(error))
    return found


def load_pack(name: str) -> PackFile:
    """Reads a pack from a file, if the name looks like a path, and otherwise by its name or its title."""
    name = plain_path(name)
    if Path(name).name != name or name.casefold().endswith(".toml"):
        return _load(name)
    files = pack_files()
    file = files.get(slug(name)) or files.get(slug(name).removeprefix("the-"))
    if file is None:
        raise NotUnderstood(unknown("pack", name, files))
    return _load(file)


def _load(file: str | Path) -> PackFile:
    data = read_bytes(file, "pack", limits.PACK_BYTES)
    if len(data) > limits.PACK_BYTES:
        raise FileProblem(f"{file} is over the limit of {limits.PACK_BYTES >> 10} kB for a pack.")
    return read_pack(as_text(data, file, "pack"), str(file), Path(file).stem, named_scenario)
