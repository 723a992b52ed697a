"""The entry point."""

import gc
import sys

_SELDOM = 10_000  # new objects between collections; with more, the garbage of Textual's frames adds up


def main() -> int:
    """Run the program with the garbage collector tuned for it, and return the exit status."""
    # The state has no cycles, so collecting as often as Python would only slows start-up and large turns.
    gc.set_threshold(_SELDOM)
    gc.disable()  # nearly all that the imports allocate is there to stay
    from tui import cli

    gc.freeze()
    gc.enable()
    status = cli.main()
    gc.freeze()  # nor is there any point in collecting on the way out
    return status


if __name__ == "__main__":
    sys.exit(main())
