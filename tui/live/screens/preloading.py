"""What the board's keys will need, which is imported between keys once the first frame is up."""

from rules.model.state import Campaign

# Each list has the slow parts of a module before the module, so that a key waits for only a little of it.
_FOR_A_TURN = (
    "rules.language.slots.table",
    "rules.language.search",
    "tui.drawing.pages",
    "tui.live.screens.board_keys",
    "filelock",
)
_FOR_THE_COMMAND_LINE = (
    "rules.language.deed_words",
    "rules.foresight.meaning",
    "rules.foresight.suggestions",
    "tui.drawing.topics",
    "tui.live.command_line.prompt",
)
_FOR_THE_READER = (
    "campaigns.notebook.shelf",
    "tui.live.screens.overview",
    "tui.live.screens.reader",
)


def modules_to_preload(campaign: Campaign) -> list[str]:
    """Return the names of the modules that the commonest keys need in a campaign, the most urgent first."""
    has_notes = campaign.notebooks or campaign.encounter.section
    return [*_FOR_A_TURN, *_FOR_THE_COMMAND_LINE, *(_FOR_THE_READER if has_notes else ())]
