"""The `taquin` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler would wait for the command to return. Without it, Ctrl-C acts as in the stand-alone program.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["taquin", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
