"""From the bytes of a TOML file to its tables, or to a refusal that names the line."""

import re
import tomllib
from functools import lru_cache
from typing import Any

import tomli_w

from rules.model.invalid import Path
from rules.model.messages import Refusal

_POSITION = re.compile(r"at line (\d+)")
_CONFLICT = re.compile(r"<{7}|={7}|>{7}")
_CAPITAL_TRUTH = re.compile(r"= *(True|TRUE|False|FALSE)\b")
_REPEATED = re.compile(r"twice|overwrite|Duplicate|redefine")
# tomllib's memory grows with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){200}""", re.MULTILINE
)


@lru_cache(maxsize=32768)
def spell_key(key: str) -> str:
    """Return a key as TOML writes it, in quotes if it needs them."""
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


@lru_cache(maxsize=8192)
def dotted(path: Path) -> str:
    """Return a path as a dotted TOML key."""
    return ".".join(map(spell_key, path))


def parse_toml(data: bytes) -> dict[str, Any]:
    """Return the tables in a TOML file's bytes, or refuse it in words that say what to change."""
    try:
        text = data.decode("utf-8-sig")
        if _ENDLESS_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal("Line {line} is not UTF-8. Save the file as UTF-8.", line=line) from None
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(text, str(error)) from None
    except RecursionError:
        raise Refusal("It is nested too deeply.") from None
    except ValueError:
        raise Refusal("It holds a number with thousands of digits. Shorten it.") from None


def _syntax_error(text: str, error: str) -> Refusal:
    """Return a refusal that names the line of a TOML error, and its cause if it is a common one."""
    lines = text.rstrip().split("\n")
    position = _POSITION.search(error)
    number = min(int(position[1]), len(lines)) if position else len(lines)
    excerpt = lines[number - 1].strip()
    if _CONFLICT.match(excerpt):
        return Refusal(
            "Line {line} begins a merge conflict. Keep one side, as `git checkout --ours` does.", line=number
        )
    if excerpt.count("{") > excerpt.count("}"):
        return Refusal(
            "Line {line} opens a brace: `{text}`. Close it on that same line.", line=number, text=excerpt
        )
    if _CAPITAL_TRUTH.search(excerpt):
        return Refusal("Line {line}: write true and false in small letters.", line=number)
    if _REPEATED.search(error):
        return Refusal(
            "Line {line} repeats a name or key: `{text}`. Rename or delete one.", line=number, text=excerpt
        )
    return Refusal(
        "Line {line} is not valid TOML: `{text}`. Text, and names with spaces or accents, go in "
        "straight double quotes; each line is `key = value` or `[table]`.",
        line=number,
        text=excerpt,
    )
