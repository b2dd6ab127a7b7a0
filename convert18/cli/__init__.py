"""The command line. A command imports what it needs when it runs, so that `--help` is instant."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence

from convert18.cli.output import tell
from convert18.errors import Convert18Error

__all__ = ["main"]

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. The result is 0 for success, 1 where the input is wrong or differs, 2 for a wrong call."""
    if arguments is None:  # The process is ours.
        arguments = sys.argv[1:]
        _collect_garbage_seldom()
    from convert18.cli.app import app_for

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app_for(arguments)(args=arguments, prog_name="convert18")
    except SystemExit as stop:
        return int(stop.code or 0)
    except Convert18Error as error:
        tell(f"error: {error}")
        return 1
    except OSError as fault:
        tell(f"error: {fault.filename}: {fault.strerror}" if fault.filename else f"error: {fault}")
        return 1
    return 0


def _collect_garbage_seldom() -> None:
    """Most of what a command makes lasts until it ends, when the system frees it all at once."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 2, 2)
    atexit.register(gc.freeze)
