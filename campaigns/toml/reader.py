"""From the bytes of a file to a campaign, or to a refusal that names the line or key."""

import re
import tomllib
from typing import Any

from campaigns.toml.defaults import with_defaults
from campaigns.toml.document import FORMAT, Document
from campaigns.toml.links import link
from campaigns.toml.shape import at, fit
from rules.engine import validity
from rules.engine.mending import mended
from rules.mechanics import RULEBOOK
from rules.model import limits
from rules.model.invalid import Invalid
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Encounter
from rules.model.text import find

_POSITION = re.compile(r"at line (\d+)")
_CONFLICT = re.compile(r"<{7}|={7}|>{7}")
_REPEATED = re.compile(r"twice|overwrite|Duplicate|redefine")
# tomllib's memory grows with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){200}""", re.MULTILINE
)
_STRING = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+\'''', re.DOTALL
)
_CHARACTER_HEADING = re.compile(
    rb"""^\[encounters\.[^\n]{1,200}?\.characters\.([\w-]++|"[^"\n]*+")\]""", re.MULTILINE
)
_SIGNS_OF_A_CAMPAIGN = ("encounters", "party", "templates")


def has_comments(data: bytes) -> bool:
    return b"#" in data and "#" in _STRING.sub("", data.decode("utf-8-sig"))


def read_campaign(data: bytes) -> Document:
    table = _parse(data)
    id, step = _take(table, "id", ""), _take(table, "step", 0)
    if not isinstance(id, str) or type(step) is not int or not 0 <= step < 2**62:
        raise at(
            ("step" if isinstance(id, str) else "id",), Refusal("this is for the program. Delete the line.")
        )
    # A mistake in a file that was only ever written by hand is for its author to mend.
    campaign, mends = _checked(with_defaults(fit(table, Campaign)), mending=bool(id))
    return Document(campaign, id, step, tuple(mends))


def _checked(campaign: Campaign, *, mending: bool) -> tuple[Campaign, list[Message]]:
    try:
        validity.check_size(campaign)
        campaign = link(campaign, mending=mending)
        campaign, mends = mended(campaign, RULEBOOK) if mending else (campaign, [])
        validity.check(campaign, RULEBOOK)
    except Invalid as invalid:
        raise (at(invalid.path, invalid) if invalid.path else invalid) from None
    return campaign, mends


def read_encounter(data: bytes) -> tuple[Encounter, list[Message]]:
    """An ended encounter's file has whole characters and no party, so it is checked as if none were kept."""
    campaign = with_defaults(fit(_parse(data), Campaign), alone=True)
    stored = next(iter(campaign.encounters.values()))
    unkept = {id: replace(each, party="") for id, each in stored.characters.items()}
    alone = Campaign(
        rules=campaign.rules, encounters={stored.id: replace(stored, characters=unkept, absent=())}
    )
    linked, mends = _checked(alone, mending=True)
    checked = linked.encounter
    characters = {
        id: replace(each, party=stored.characters[id].party) for id, each in checked.characters.items()
    }
    return replace(checked, characters=characters, absent=stored.absent), mends


def _take(table: dict[str, Any], key: str, default: object) -> Any:
    return table.pop(find(key, table) or key, default)


def _parse(data: bytes) -> dict[str, Any]:
    # Parsing a large file takes seconds, so one that is plainly past the limit is turned away first.
    if len(set(_CHARACTER_HEADING.findall(data))) > 2 * limits.CHARACTERS:
        raise Refusal("It has more than {limit} characters, which is the limit.", limit=limits.CHARACTERS)
    table = parse_toml(data)
    version = _take(table, "format", None)
    if type(version) is int and version > FORMAT:
        raise Refusal(
            "It is in format {found}, and this Turnkeeper reads up to {known}. Upgrade Turnkeeper.",
            found=min(version, 2**63),
            known=FORMAT,
        )
    if version is None and not any(find(key, table) for key in _SIGNS_OF_A_CAMPAIGN):
        raise Refusal(
            "It is empty or not a Turnkeeper campaign: it has no `format = 1` or [encounters.NAME]. "
            "`turnkeeper new FILE` makes one."
        )
    if version not in (None, FORMAT):
        raise at(("format",), Refusal("write `format = {known}`.", known=FORMAT))
    return table


def parse_toml(data: bytes) -> dict[str, Any]:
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
        raise Refusal("It is nested too deeply to be a campaign.") from None
    except ValueError:
        raise Refusal("It holds a number with thousands of digits. Shorten it.") from None


def _syntax_error(text: str, error: str) -> Refusal:
    lines = text.rstrip().split("\n")
    position = _POSITION.search(error)
    number = min(int(position[1]), len(lines)) if position else len(lines)
    excerpt = lines[number - 1].strip()
    if _CONFLICT.match(excerpt):
        return Refusal(
            "Line {line} begins a merge conflict. Keep one side, as `git checkout --ours` does.", line=number
        )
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
