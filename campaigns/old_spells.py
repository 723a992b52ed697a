"""Finds the stored sheets whose spells may be of an earlier format, and has them brought up to date."""

from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter
from rules.packs.spells import CASTER_LEVEL

_LONGEST_RANGE = 42  # a spell's text began with its range and a semicolon


def _may_be_old(sheet: Character) -> bool:
    """Return whether a sheet may have spells as they were once stored. It is quick to rule out."""
    return bool(sheet.text) and any(
        ability.level is None
        and (
            "; " in ability.text[:_LONGEST_RANGE]
            or not (ability.do or ability.text or CASTER_LEVEL in sheet.traits)
        )
        for ability in sheet.abilities.values()
    )


def sheets_with_book_spells(sheets: dict[str, Character]) -> dict[str, Character]:
    """Return the sheets brought up to date, or the same table if none needs it."""
    if not any(map(_may_be_old, sheets.values())):
        return sheets
    from campaigns.derived_spells import with_book_spells  # most campaigns never pay for the import

    return {key: with_book_spells(sheet) if _may_be_old(sheet) else sheet for key, sheet in sheets.items()}


def _encounter_with_book_spells(encounter: Encounter) -> Encounter:
    """Return an encounter with its sheets brought up to date."""
    return replace(encounter, characters=sheets_with_book_spells(encounter.characters))


def campaign_with_book_spells(campaign: Campaign) -> Campaign:
    """Return a campaign with all its sheets brought up to date."""
    return replace(
        campaign,
        templates=sheets_with_book_spells(campaign.templates),
        party=sheets_with_book_spells(campaign.party),
        encounters={id: _encounter_with_book_spells(stored) for id, stored in campaign.encounters.items()},
    )
