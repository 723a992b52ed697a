"""A crowd with some left out, as in `everyone but Ana` and `los guardias menos el guardia 2`."""

from rules.language.slots.names import named_in, one_name, several_names
from rules.language.verb import Context
from rules.language.who import spell_names
from rules.language.words import Words
from rules.model import terms
from rules.model.records import replace


def with_exceptions_made(typed: str, context: Context) -> list[str]:
    """Return a line with the names of those who are left, if it leaves some out of a crowd or a group.

    `everyone` may mean only the players, so that reading comes first where it differs.
    """
    if not any(map(terms.EXCEPT.matches, typed.split())):
        return []
    words = Words(typed)
    for place in range(len(words)):
        ahead, fresh = words.after(place), replace(context, slots={})
        for count, crowd in one_name(ahead, fresh):
            rest = ahead.after(count)
            if not (rest.pop_term(terms.EXCEPT) and rest):
                continue
            if len(rest) > 1:
                rest.pop_term(terms.TO)  # as in `a todos salvo al orco`
            for length, spared in several_names(rest.after(0), fresh):
                before, after = typed[: words.peek(place).start], rest.after(length).line
                return [f"{before}{left} {after}".strip() for left in _those_left(crowd, spared, context)]
    return []


def _those_left(crowd: str, names: str, context: Context) -> list[str]:
    """Return the names of a crowd's living members without some, for each reading of it that holds those."""
    spared, found = named_in(names, context), []
    for reading in [terms.PLAYERS.en, crowd] if terms.ALL.matches(crowd) else [crowd]:
        everyone = named_in(reading, context)
        left = [one for one in everyone if one not in spared and not one.dead]
        if left and all(one in everyone for one in spared):
            found.append(spell_names(context.scene, left))
    return list(dict.fromkeys(found))
