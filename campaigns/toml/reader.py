"""From the bytes of a file to a campaign, or to a refusal that names the line or key."""

import re
from typing import Any

from campaigns.old_spells import campaign_with_book_spells
from campaigns.toml.defaults import with_defaults
from campaigns.toml.document import FORMAT, Document
from campaigns.toml.links import link
from rules.engine import validity
from rules.engine.repairing import repaired
from rules.mechanics import RULEBOOK
from rules.model import limits
from rules.model.invalid import Invalid, inside
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.shape import at, checked_table, located
from rules.model.state import Campaign, Encounter
from rules.model.text import find
from rules.model.toml import parse_toml
from rules.packs.shelf import bundled_name, pack_of

_STRING = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+\'''', re.DOTALL
)
_CHARACTER_HEADING = re.compile(
    rb"""^\[encounters\.[^\n]{1,200}?\.characters\.([\w-]++|"[^"\n]*+")\]""", re.MULTILINE
)
_SIGNS_OF_A_CAMPAIGN = ("encounters", "party", "templates")


def has_comments(data: bytes) -> bool:
    """Return whether a TOML file has a comment, which saving would drop."""
    return b"#" in data and "#" in _STRING.sub("", data.decode("utf-8-sig"))


def read_campaign(data: bytes) -> Document:
    """Return the checked campaign in a file's bytes. Refuses a mistake, naming its line or key."""
    table = _parse(data)
    id, step = _pop_key(table, "id", ""), _pop_key(table, "step", 0)
    if not isinstance(id, str) or type(step) is not int or not 0 <= step < 2**62:
        wrong_key = "step" if isinstance(id, str) else "id"
        raise at((wrong_key,), Refusal("this is for the program. Delete the line."))
    # A mistake in a file that was only ever written by hand is for its author to repair.
    campaign, repairs = _checked(with_defaults(checked_table(table, Campaign)), repairing=bool(id))
    return Document(campaign, id, step, tuple(repairs))


def _checked(campaign: Campaign, *, repairing: bool) -> tuple[Campaign, list[Message]]:
    """Return a campaign with its names linked and its validity checked, and notices of any repairs.

    It is repaired only if `repairing`. Whatever is still wrong is refused.
    """
    try:
        validity.check_size(campaign)
        campaign = _with_pack_found(campaign)
        campaign = link(campaign, repairing=repairing)
        campaign, repairs = repaired(campaign, RULEBOOK) if repairing else (campaign, [])
        validity.check(campaign, RULEBOOK)
    except Invalid as invalid:
        raise located(invalid) from None
    return campaign_with_book_spells(campaign), repairs


def _with_pack_found(campaign: Campaign) -> Campaign:
    """Return the campaign with a bundled game's name in its own spelling. Its pack must be readable."""
    with inside(("pack" if campaign.pack else "system",)):
        campaign = campaign if campaign.pack else replace(campaign, system=bundled_name(campaign.system))
        pack_of(campaign)
    return campaign


def read_encounter(data: bytes) -> tuple[Encounter, list[Message]]:
    """Return the checked encounter in an ended encounter's file, and notices of any repairs.

    That file has whole characters and no party, so it is checked as if none were kept.
    """
    campaign = with_defaults(checked_table(_parse(data), Campaign), alone=True)
    stored = next(iter(campaign.encounters.values()))
    unkept = {id: replace(character, party="") for id, character in stored.characters.items()}
    alone = Campaign(
        system=campaign.system,
        pack=campaign.pack,
        rules=campaign.rules,
        encounters={stored.id: replace(stored, characters=unkept, absent=())},
    )
    linked, repairs = _checked(alone, repairing=True)
    checked = linked.encounter
    characters = {
        id: replace(character, party=stored.characters[id].party)
        for id, character in checked.characters.items()
    }
    return replace(checked, characters=characters, absent=stored.absent), repairs


def _pop_key(table: dict[str, Any], key: str, default: object) -> Any:
    """Remove a key from a table, whatever its case or accents, and return its value or the default."""
    return table.pop(find(key, table) or key, default)


def _parse(data: bytes) -> dict[str, Any]:
    """Return the file's tables, if it is a campaign in a format that can be read."""
    # Parsing a large file takes seconds, so one that is plainly past the limit is turned away first.
    if len(set(_CHARACTER_HEADING.findall(data))) > 2 * limits.CHARACTERS:
        raise Refusal("It has more than {limit} characters, which is the limit.", limit=limits.CHARACTERS)
    table = parse_toml(data)
    version = _pop_key(table, "format", None)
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
    if version not in (None, *range(1, FORMAT + 1)):
        raise at(("format",), Refusal("write `format = {known}`.", known=FORMAT))
    return table
