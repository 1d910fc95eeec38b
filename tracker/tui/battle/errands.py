"""Carries out the commands by which the referee hosts the battle from inside the tracker."""

import os
import subprocess
import sys

from rules.commands import errands
from rules.engine.display import Row
from rules.engine.errors import NotUnderstood
from saves.errors import FileProblem
from saves.ledger import Ledger


class Errands:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._server: subprocess.Popen[str] | None = None

    @property
    def serving(self) -> bool:
        return self._server is not None and self._server.poll() is None

    def __call__(self, errand: errands.Errand) -> list[Row]:
        from tracker.hosting import inviting

        match errand:
            case errands.Serve(host, port):
                return [
                    Row("", self._serve(host, port), "good"),
                    Row("", "`invite SEAT` makes a line to send a player."),
                ]
            case errands.Unserve():
                if not self.serving:
                    raise NotUnderstood(
                        "This tracker is not serving; a `warledger serve` is stopped with ctrl+c."
                    )
                self.stop()
                return [Row("", "Stopped serving.")]
            case errands.Invite(seat, name, key):
                return [Row("", line) for line in inviting.invite(self._ledger, seat, name, key)]
            case errands.Uninvite(seat, name):
                return [Row("", inviting.uninvite(self._ledger, seat, name))]
        return self._who()

    def stop(self) -> None:
        if self._server:
            self._server.terminate()
            self._server.wait()
            self._server = None

    def _serve(self, host: str, port: int) -> str:
        """The server is a process of its own: in this one, a busy player would hold up the referee's screen."""
        if self.serving:
            raise NotUnderstood("This tracker is already serving; `unserve` stops it.")
        call = [
            "serve",
            str(self._ledger.path.resolve()),
            f"--host={host}",
            f"--port={port}",
            f"--parent={os.getpid()}",
        ]
        self._server = server = subprocess.Popen(
            [sys.executable, "-P", "-m", "tracker", *call],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        assert server.stdout  # it was started with a pipe
        with server.stdout:  # closed after one line, so that a pipe that nobody reads can't fill and stall it
            first = server.stdout.readline().strip()
        if not first.startswith("Serving"):
            self.stop()
            raise FileProblem(first or "The server could not be started.")
        return first

    def _who(self) -> list[Row]:
        from saves.invitations import Invitations
        from tracker.hosting.status import read_status

        battle_id = self._ledger.start.battle
        status = read_status(battle_id)
        rows = [
            Row(
                "",
                f"Serving on {status.host} port {status.port}."
                if status
                else "Not serving; `:serve` starts.",
                "strong",
            )
        ]
        for each in Invitations(battle_id).all():
            here = [
                g.address
                for g in (status.guests if status else ())
                if (g.seat, g.name) == (each.seat, each.name)
            ]
            state = f"connected from {', '.join(here)}" if here else "not connected"
            rows.append(
                Row(
                    each.taken_as.actor,
                    f"{state}; by {'key' if each.key else 'passphrase'}",
                    "good" if here else "quiet",
                )
            )
        return (
            rows
            if len(rows) > 1
            else [*rows, Row("", "Nobody is invited; `:invite SEAT` makes a line to send a player.")]
        )
