"""The real server on loopback, and the real ssh client."""

import re
import subprocess
from contextlib import contextmanager
from typing import NamedTuple

from tests.program import WARLEDGER


class Server(NamedTuple):
    port: str
    web: str
    process: subprocess.Popen


@contextmanager
def served(*arguments, port=0, web=0):
    command = [*WARLEDGER, "serve", *arguments, f"--port={port}", f"--web={web}", "--until-input-closes"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield Server(*(re.search(r"port (\d+)", server.stdout.readline())[1] for _ in range(2)), server)


def ssh(user, port):
    options = [
        "-oIdentitiesOnly=yes",
        "-oStrictHostKeyChecking=no",
        "-oUserKnownHostsFile=known",
        "-oLogLevel=error",
    ]
    return ["ssh", "-F", "none", *options, "-oBatchMode=yes", "-i", user, "-p", port, f"{user}@127.0.0.1"]


def call(user, server, line, data=b""):
    """Returns its exit status and all that it printed."""
    done = subprocess.run([*ssh(user, server.port), line], input=data, capture_output=True, timeout=60)
    return done.returncode, (done.stdout + done.stderr).decode()


def make_key(user):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", user], check=True)
    return f"{user}.pub"
