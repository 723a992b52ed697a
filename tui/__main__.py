"""The entry point."""

import gc
import sys


def main() -> int:
    """Run the program with the garbage collector tuned for it, and return the exit status."""
    # The state has no cycles, so collecting as often as Python would only slows start-up and large turns.
    gc.set_threshold(100_000)
    from tui import cli

    status = cli.main()
    gc.freeze()  # nor is there any point in collecting on the way out
    return status


if __name__ == "__main__":
    sys.exit(main())
