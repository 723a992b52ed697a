"""Tells an `add` that gives a blank sheet where a monster may be meant, which is when to offer the SRD."""

from collections.abc import Mapping
from typing import Any

from rules.language.references import called
from rules.model.state import Campaign


def is_only_an_unknown_name(arguments: Mapping[str, Any], campaign: Campaign) -> bool:
    """Return whether an `add` has only a count and a name, which no sheet of its edition has."""
    given = {name for name, value in arguments.items() if value}
    sheets = [
        sheet for sheet in (*campaign.templates.values(), *campaign.party.values()) if not sheet.edition
    ]
    return given - {"copies", "named", "company"} == {"name"} and not called(arguments["name"], sheets)
