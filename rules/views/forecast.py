"""A forecast as scripts see it."""

from typing import Any

import msgspec

from rules.foresight.forecast import Tally
from rules.foresight.outlook import outlook_of
from rules.views.gm import GmView


def report_forecast(view: GmView, tally: Tally, turns: int, assumed: list[str]) -> dict[str, Any]:
    """Return a forecast's tally as plain values for JSON, with counts turned into shares."""
    outlook = outlook_of(view.campaign)
    return {
        "nobody_dies": tally.share(tally.nobody_dies) if outlook.can_judge else None,
        "xp": msgspec.to_builtins(outlook.xp),
        "futures": tally.futures,
        "turns": turns,
        "margin": tally.margin,
        "assumed": assumed,
        "ignored": {view.cast[id].name: names for id, names in view.left_out_of_the_forecast().items()},
        "median_turns": tally.median_turns,
        "characters": {
            character.name: {
                "down": tally.share(tally.down.get(id, 0)),
                "dead": tally.share(tally.dead.get(id, 0)),
                "hp_lost": tally.share(tally.lost.get(id, 0)),
            }
            for id, character in view.cast.items()
        },
        "standing": {"players": tally.share(tally.players), "npcs": tally.share(tally.npcs)},
    }
