"""What the house rules become when pools and tests change their die."""

from rules.model.house_rules import HouseRules

# By the rule that gives a die's sides: the faces to reach on that die, and the penalties added to those.
_DIFFICULTIES = {
    "pool_sides": ("pool_difficulty", "dual_main", "dual_off"),
    "test_sides": ("test_difficulty",),
}
_PENALTIES = {"pool_sides": ("divided_first", "divided_second", "dual_harder"), "test_sides": ()}


def _rescaled(value: int, sides: int, new_sides: int, *, is_penalty: bool) -> int:
    """Return the difficulty or penalty with the nearest chance on another die. No penalty shrinks to 0."""
    if is_penalty:
        return value and min(new_sides, max(1, round(value * new_sides / sides)))
    failing_faces = min(value, sides) - 1
    return min(new_sides, 1 + round(failing_faces * new_sides / sides))


def changes_for(rules: HouseRules, sides: int | None) -> dict[str, int]:
    """Return the house rules for rolling one die of so many sides or, given None, the two usual dice.

    A number that the table has not changed is worked out from its default, so going back loses nothing.
    """
    usual, changes = HouseRules(), {}
    for die, difficulties in _DIFFICULTIES.items():
        usual_sides, old_sides = getattr(usual, die), getattr(rules, die)
        changes[die] = new_sides = sides or usual_sides
        if new_sides == old_sides:
            continue
        for key in (*difficulties, *_PENALTIES[die]):
            value, default, is_penalty = getattr(rules, key), getattr(usual, key), key in _PENALTIES[die]
            if value == _rescaled(default, usual_sides, old_sides, is_penalty=is_penalty):
                changes[key] = _rescaled(default, usual_sides, new_sides, is_penalty=is_penalty)
            else:
                changes[key] = _rescaled(value, old_sides, new_sides, is_penalty=is_penalty)
    return changes
