"""Runs a program on a pseudo-terminal and times what it paints. Linux only: it reads /proc."""

import ctypes
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

COLUMNS, ROWS = 120, 40
PROGRAM = str(Path(sys.executable).with_name("warledger"))
_PATIENCE = 30
_BUSY_SECONDS = 0.1  # of the processor's time, in one wait for silence
_OVERLAP = 512  # bytes searched again; searching all that has come would add its own time to a large frame
_STYLING = re.compile(rb"\x1b\[[0-9;]*m")


class Terminal:
    def __init__(self, command: Sequence[str]) -> None:
        self._end, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self._since = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment, start_new_session=True
        )
        os.close(theirs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._end)

    def send(self, keys: str) -> None:
        self._since = time.perf_counter()
        os.write(self._end, keys.encode())

    def seconds_until(self, text: str) -> float:
        """From the start, or the last keys sent, until the text is painted."""
        painted = b""
        while text.encode() not in unstyled(painted):
            if not select.select([self._end], [], [], _PATIENCE)[0]:
                raise TimeoutError(f"{text!r} was never painted")
            painted = painted[-_OVERLAP:] + os.read(self._end, 1 << 16)
        return time.perf_counter() - self._since

    def type(self, keys: str) -> None:
        """Returns once they have been dealt with. A program that is behind with them can be silent but busy."""
        self.send(keys)
        before = -1.0
        while (used := cpu_seconds(self.pid)) - before > _BUSY_SECONDS:
            before = used
            self.settle()

    def timed(self, keys: str, last: str, painted: str) -> float:
        """Types the keys at leisure, and times the last one until the text is painted."""
        self.type(keys)
        self.send(last)
        seconds = self.seconds_until(painted)
        self.settle()
        return seconds

    def settle(self, seconds: float = 0.12) -> int:
        """Reads until the program has been silent for that long. Returns the bytes read."""
        total = 0
        while select.select([self._end], [], [], seconds)[0]:
            total += len(os.read(self._end, 1 << 16))
        return total

    @property
    def pid(self) -> int:
        return self._process.pid


def unstyled(painted: bytes) -> bytes:
    return _STYLING.sub(b"", painted)


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def cpu_seconds(pid: int) -> float:
    """Of all its threads, those that have ended too."""
    clock = ctypes.c_int()
    if error := ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(error, os.strerror(error))
    return time.clock_gettime(clock.value)
