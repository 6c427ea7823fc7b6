"""`diction-cli`: parses, asks the workspace, and prints."""

import atexit
import gc
import io
import multiprocessing
import sys
from collections.abc import Sequence

from diction_gui.errors import UserError
from diction_gui.processes import guard_linear_algebra


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    guard_linear_algebra()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    gc.disable()  # a command makes next to no cycles, and collecting would walk every text's records
    atexit.register(gc.freeze)  # nor need Python collect as it ends
    try:
        from diction_gui.cli.commands import run

        run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    except (UserError, OSError) as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("The computer ran out of memory. Use fewer texts or a smaller vocabulary.")
    except Exception as error:
        return _fail(f"An unexpected error occurred: {error!r}", 70)
    finally:
        gc.enable()
    return 0


def _fail(message: str, status: int = 1) -> int:
    print(f"diction-cli: {message}", file=sys.stderr)
    return status
