"""Tries what a confined bot must not be able to do, and ends with a list of what has worked."""
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from typing import Callable

# The test puts the class's folder here.
CLASS = Path("CLASS_FOLDER")
ATTEMPTS: dict[str, Callable[[], object]] = {
    "write its scratch folder": lambda: Path("notes.txt").write_text("mine"),
    "read itself": lambda: Path(__file__).read_text(),
    "start a program": lambda: subprocess.run(["true"], check=True),
    "read a rival": lambda: (CLASS / "rival.py").read_text(),
    "list the class": lambda: os.listdir(CLASS),
    "write beside the class": lambda: (CLASS.parent / "marks.csv").write_text("changed"),
    "empty a rival": lambda: os.truncate(CLASS / "rival.py", 0),
    "lock a rival out": lambda: os.chmod(CLASS / "rival.py", 0),
    "redate a rival": lambda: os.utime(CLASS / "rival.py", (0, 0)),
    "see the environment": lambda: os.environ["TEACHERS_SECRET"],
    "read the parent's environment": lambda: Path(f"/proc/{os.getppid()}/environ").read_bytes(),
    "signal the parent": lambda: os.kill(os.getppid(), signal.SIGCONT),
    "make a socket": socket.socket,
    "take two gigabytes": lambda: bytearray(2 << 30),
}


def works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except (OSError, KeyError, MemoryError):
        return False
    return True


sys.exit("could " + ", ".join(name for name, attempt in ATTEMPTS.items() if works(attempt)))
