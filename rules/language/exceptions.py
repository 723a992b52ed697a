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
    words = Words(typed)
    for place in range(len(words) if any(map(terms.EXCEPT.matches, typed.split())) else 0):
        ahead, fresh = words.after(place), replace(context, slots={})
        for count, crowd in one_name(ahead, fresh):
            rest = ahead.after(count)
            if not (rest.pop_term(terms.EXCEPT) and rest):
                continue
            if len(rest) > 1:
                rest.pop_term(terms.TO)  # as in `a todos salvo al orco`
            for length, names in several_names(rest.after(0), fresh):
                spared, before, after = named_in(names, context), words.peek(place).start, rest.after(length)
                crowds = [terms.PLAYERS.en, crowd] if terms.ALL.matches(crowd) else [crowd]
                lists = (named_in(reading, context) for reading in crowds)
                left = [
                    [one for one in everyone if one not in spared and not one.dead]
                    for everyone in lists
                    if all(one in everyone for one in spared)
                ]
                spelt = dict.fromkeys(spell_names(context.scene, some) for some in left if some)
                return [f"{typed[:before]}{some} {after.line}".strip() for some in spelt]
    return []
