"""Runs the program's calls, in this process or in one of their own."""

import io
import json
import sys
from typing import NamedTuple

from tracker.cli.main import main

WARLEDGER = [sys.executable, "-m", "tracker"]


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Program:
    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def __call__(self, *arguments, stdin=b""):
        self._monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *self._capsys.readouterr())

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").out)
