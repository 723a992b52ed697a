"""The rules in brief, with one campaign's numbers."""

from msgspec.structs import asdict

from rules.model.house_rules import HouseRules
from rules.model.messages import N_
from tui.words.catalogue import _
from tui.words.phrases import tr

_TOPICS = {
    N_("Pool"): N_("A d{pool_sides} for each trait point; count those of {pool_difficulty} or more."),
    N_("Test"): N_(
        "A d{test_sides} for each trait point; {test_needed} success dice of {test_difficulty} or more pass. "
        "Spectacular at {test_spectacular}, or when typed with !."
    ),
    N_("Prolonged"): N_("Pool successes add up each turn. Members of a joint effort may each drop dice."),
    N_("Extended"): N_(
        "A passed test counts one, and each success die past {test_needed} one more. "
        "A spectacular success halves what remains, or finishes."
    ),
    N_("Opposed"): N_("A success beats a failure; then more success dice win; then the higher trait."),
    N_("Divided"): N_(
        "Percentages take +{divided_percent}; pools are {divided_first} and {divided_second} harder."
    ),
    N_("Dual weapons"): N_(
        "Main hand {dual_main}, off hand {dual_off}. Dexterity is {dual_harder} harder to split or to parry "
        "with one hand. Parrying with both is {pool_difficulty}."
    ),
    N_("Harm"): N_(
        "Falls {fall_per_metre} a metre. Fire {fire_small} or {fire_room} a turn. Electricity "
        "{electricity_domestic} or {electricity_industrial} a turn. Explosions {explosion}. "
        "Armour stops plain damage only."
    ),
    N_("Breath"): N_(
        "Held for as many turns as Fortitude; then a Fortitude test each turn. "
        "{failures_survived} failures are survived, and the next kills."
    ),
    N_("The turn"): N_("Actions roll, hazards hurt, breath advances, durations count down, timers run."),
}


def rules_in_brief(rules: HouseRules) -> dict[str, str]:
    return {_(topic): tr(text, **asdict(rules)) for topic, text in _TOPICS.items()}
