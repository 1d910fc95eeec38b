"""What every call that writes a file must spare, and how a file gets onto the disk."""

import csv
import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from saves.disk import files, paths
from saves.disk.errors import FileProblem
from saves.library.folders import save_path
from tracker.core.truth.ledger import Ledger


@pytest.fixture(autouse=True)
def army(home):
    Path("army.csv").write_text("name,count,cost\nPikemen,10,5\n")


def damaged(save, at):
    data = bytearray(save.read_bytes())
    data[at] ^= 0xFF
    return bytes(data)


@pytest.mark.parametrize("flags", [[], ["--overwrite"]])
@pytest.mark.parametrize(
    ("call", "name"),
    [
        (["import", "army.csv"], "ridge.battle"),
        (["import", "army.csv"], "ridge.toml"),
        (["report", "hoth"], "ridge.csv"),
        (["report", "hoth"], "ridge.html"),
    ],
)
def test_no_call_writes_over_a_save_whatever_its_name(call, name, flags, hoth, warledger):
    for data in (hoth.read_bytes(), damaged(hoth, 0), hoth.read_bytes()[:10]):
        Path(name).write_bytes(data)
        result = warledger(*call, "-o", name, *flags)
        assert result.status == 2
        assert Path(name).read_bytes() == data
        assert "a saved battle is never overwritten" in result.err
        assert "--overwrite" not in result.err


def test_another_file_is_still_overwritten_when_asked(warledger):
    Path("old.toml").write_text("# warledger")
    warledger("import", "army.csv", "-o", "old.toml", "--overwrite")
    assert "Pikemen" in Path("old.toml").read_text()


def test_a_save_is_repaired_while_it_is_open(hoth, warledger):
    warledger("do", "hoth", "note one", "note two")
    sound = hoth.read_bytes()
    hoth.write_bytes(damaged(hoth, -40))
    with Ledger.open(hoth) as ledger:
        assert warledger("repair", "hoth").status == 0
        assert hoth.read_bytes() == sound
        ledger.run("note three")
    assert len(warledger.json("log", "hoth")["steps"]) == 3


def test_a_repair_that_cannot_write_leaves_no_copy(hoth, warledger, monkeypatch):
    def refuse(path, data):
        raise FileProblem("Can't write it.")

    warledger("do", "hoth", "note one", "note two")
    hoth.write_bytes(damaged(hoth, -40))
    monkeypatch.setattr("saves.repair.rewrite_save", refuse)
    assert warledger("repair", "hoth").status == 2
    assert not list(hoth.parent.glob("*damaged*"))


@pytest.mark.parametrize(("refused", "expected"), [(False, ["full"]), (True, ["full", "fsync"])])
def test_macos_is_asked_to_empty_the_drives_cache(refused, expected, monkeypatch):
    calls = []

    def fcntl(handle, request):
        calls.append(request)
        if refused:
            raise OSError

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(files, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"), raising=False)
    monkeypatch.setattr(os, "fsync", lambda handle: calls.append("fsync"))
    with Path("file").open("wb") as file:
        file.write(b"step")
        files.sync(file)
        assert calls == expected
        assert Path("file").read_bytes() == b"step"


@pytest.mark.parametrize(
    "name", ["con", "NUL.battle", "com1", "aux/ridge", "what if?", "a:b", "a|b", 'the "ridge"']
)
def test_a_name_that_windows_forbids_is_refused_there_with_the_reason(name, hoth, warledger, monkeypatch):
    if sys.platform != "win32":
        assert save_path(name).name
        monkeypatch.setattr(paths, "WINDOWS", True)
    for call in (["branch", "hoth", name], ["report", "hoth", "-o", f"./{name}.md"], ["check", f"./{name}"]):
        result = warledger(*call)
        assert result.status == 2
        assert result.err[:7] == "Windows"


def test_a_force_called_con_gets_another_file_on_windows(monkeypatch):
    monkeypatch.setattr(paths, "WINDOWS", True)
    assert paths.free_path(Path("con.toml")) == Path("con-2.toml")
    assert paths.free_path(Path("convoy.toml")) == Path("convoy.toml")


@pytest.mark.parametrize("note", ["hi;=1+1;x", 'hi;"=1+1', "hi; =1+1", "hi;@SUM(1);-2+3;+4", "hi\t=1+1"])
def test_the_csv_report_holds_no_formula_whatever_the_separator(note, hoth, warledger):
    warledger("do", "hoth", f"note {note}")
    warledger("report", "hoth", "-o", "hoth.csv")
    text = Path("hoth.csv").read_text("utf-8-sig")
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.strip(' "').startswith(("=", "+", "-", "@"))]
    *_, last = csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC)  # it fails at unquoted text
    assert last[-1].replace("'", "").endswith(note.replace("\t", " "))
