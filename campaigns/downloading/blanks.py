"""Tells an `add` that gives a blank sheet where a monster may be meant, which is when to offer the SRD."""

from collections.abc import Mapping
from typing import Any

from rules.language.references import called
from rules.model.state import Campaign


def is_only_an_unknown_name(arguments: Mapping[str, Any], campaign: Campaign) -> bool:
    """Return whether an `add` has no more than a name and a count, and no sheet has that name."""
    given = {name for name, value in arguments.items() if value}
    sheets = (*campaign.templates.values(), *campaign.party.values())
    return given - {"copies"} == {"name"} and not called(arguments["name"], sheets)
