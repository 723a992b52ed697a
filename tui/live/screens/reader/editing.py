"""The call that opens the GM's own editor at a line of their notes."""

import os
import shlex
from pathlib import Path

from rules.model.messages import Refusal

# Most editors take `+LINE FILE`. These take `FILE:LINE`, after the options given here.
_FILE_AND_LINE = {"code": ["--goto"], "codium": ["--goto"], "subl": [], "zed": [], "hx": [], "helix": []}
_WITH_PLUS = {
    *("vi", "vim", "nvim", "gvim", "mvim", "emacs", "emacsclient"),
    *("nano", "pico", "micro", "kak", "joe", "mcedit", "gedit", "editor"),
}


def editor_call(path: Path, line: int) -> list[str]:
    """Return the program and arguments that edit a file. An unknown editor is not told the line.

    Raises `Refusal` if no editor is set.
    """
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "")
    try:
        call = shlex.split(setting, posix=os.name == "posix")
    except ValueError:
        call = []
    if not call:
        raise Refusal("Set VISUAL or EDITOR to your editor, such as `nano`, and start Turnkeeper again.")
    name, file = Path(call[0]).stem, str(path.absolute())  # absolute, so that it is never taken for an option
    if name in _FILE_AND_LINE:
        return [*call, *_FILE_AND_LINE[name], f"{file}:{line}"]
    return [*call, f"+{line}", file] if name in _WITH_PLUS else [*call, file]
