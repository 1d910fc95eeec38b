"""The process that serves one SSH session: the whole tracker, or one command. It is never a shell."""

import json
import sys
from pathlib import Path

from rules.seats.seat import Seat
from rules.state.errors import WarledgerError
from saves.disk.errors import FileProblem, without_paths
from saves.library.folders import data_folder
from tracker.cli.output import NOT_UNDERSTOOD, report_error, warn
from tracker.core.opening import open_save


def main(job: dict[str, str]) -> int:
    # A member's errors may name any file of the data folder.
    save, command = Path(job.get("save") or data_folder() / "-"), job["command"]
    try:
        if "member" in job:
            return _serve_member(job["member"], command)
        opened = open_save(save, Seat(job["seat"], job["name"], remote=True), watched=True)
        if opened.id != job["battle"]:
            raise FileProblem(f"{save} is no longer the battle that you were invited to.")
        if command is None:
            from tracker.cli.screens import run_app

            return run_app(opened)
        from tracker.cli.remote_calls import serve_line

        return serve_line(opened, command)
    except WarledgerError as error:
        return report_error(without_paths(error, save))
    except Exception:
        if command is None:
            raise
        warn("Something went wrong on the host, and the command may not have been taken; check with `log`.")
        return NOT_UNDERSTOOD


def _serve_member(name: str, command: str | None) -> int:
    from saves.library.members import Members

    member = Members().named(name)
    if command is not None:
        from tracker.cli.member_calls import serve_member

        return serve_member(member, command)
    from tracker.cli.screens import run_lobby

    return run_lobby(member)


if __name__ == "__main__":
    sys.exit(main(json.loads(sys.argv[1])))
