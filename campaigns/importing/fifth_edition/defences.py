"""What a creature resists, is immune to and is vulnerable to, from the lists of a stat block."""

import re
from functools import lru_cache

from msgspec import Struct

from campaigns.importing import cells
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.sentences import CONDITIONS, KINDS, plainly

FIELDS = ("resists", "immune", "vulnerable", "conditions")
_BETWEEN_ITEMS = re.compile(rf",? (?:and|y|e|or(?= (?:{CONDITIONS})$)) |, ?")
_CIRCUMSTANCE = re.compile(
    r"\b(?:from|with|while|when|except|against|that|if|chosen|non-?magical|magic\w*|spells?"
    r"|de|con|mientras|excepto|salvo|contra|que|si|no|mágic\w+)\b",
    re.IGNORECASE,
)
_FOR_A_TIME = re.compile(r"\b(?:while|when|if|until|unless|mientras|cuando|si|hasta)\b", re.IGNORECASE)
_LEADS_TO_A_WORD = re.compile(r"^(?:and )?(?:to |al? )?(?:being )?(?:(?:el )?dano (?:de |por )?)?")
_MOST_ITEMS = 30  # more than there are kinds of damage and conditions
_WEAPON_KINDS = ("bludgeoning", "piercing", "slashing")


class Defences(Struct):
    """The defences that always hold, as a sheet keeps them, and notes of those that hold only at times."""

    resist: dict[str, int | str] = {}
    vulnerable: dict[str, int | str] = {}
    immune: list[str] = []  # to conditions
    at_times: list[str] = []

    def read_field(self, field: str, text: str) -> None:
        """Add the defences that one field lists. Whatever is not plainly one becomes a note."""
        for clause in _clauses(text):
            # In `fire and cold while it is wet`, neither is sure to hold always.
            is_for_a_time = _FOR_A_TIME.search(clause.partition("(")[0])
            items = [clause] if is_for_a_time else _BETWEEN_ITEMS.split(clause)
            words = [_plain_word(item) for item in items]
            for index, word in enumerate(words):
                # In `cold, piercing and slashing from nonmagical attacks`, only the cold always holds.
                is_qualified = word in _WEAPON_KINDS and any(" " in later for later in words[index:])
                if is_qualified or not self._add(field, word):
                    label = "immune" if field == "conditions" else field
                    rest = clause[clause.find(items[index]) :]
                    is_one_odd_word = " " not in word and len(items) <= _MOST_ITEMS
                    if is_qualified or not is_one_odd_word or _CIRCUMSTANCE.search(rest):
                        self.at_times.append(f"{label}: {rest}")
                        break
                    self.at_times.append(f"{label}: {items[index]}")

    def _add(self, field: str, word: str) -> bool:
        """Add a condition or a kind of damage, and return whether the field can hold that word."""
        if field in ("immune", "conditions") and re.fullmatch(f"{CONDITIONS}|exhaustion", word):
            self.immune.append(word)
        elif field == "conditions" or not re.fullmatch(KINDS, word):
            return False
        elif field == "vulnerable":
            self.vulnerable[word] = "100%"
        else:
            self.resist[word] = "100%" if field == "immune" else "50%"
        return True


def read_defences(block: StatBlock) -> Defences:
    """Return the defences that all of a block's fields list."""
    defences = Defences()
    for field in FIELDS:
        defences.read_field(field, block.field(field))
    return defences


def unknown_in(field: str, text: str) -> list[str]:
    """Return the words of a field that are neither a known defence nor one that says when it holds."""
    defences = Defences()
    defences.read_field(field, text)
    notes = (note.partition(": ")[2] for note in defences.at_times)
    return [note for note in notes if not _CIRCUMSTANCE.search(note)]


def begins_with_a_defence(text: str) -> bool:
    """Return whether a text begins with a kind of damage, a condition, or weapons that are not magical."""
    return bool(re.match(rf"(?:{KINDS}|{CONDITIONS}|exhaustion|non-?magical)\b", _plain_word(text[:40])))


def is_at_times(note: str) -> bool:
    """Return whether a sheet's note is of a defence that holds only at times."""
    return note.startswith(("resists: ", "immune: ", "vulnerable: "))


@lru_cache(maxsize=256)
def _plain_word(item: str) -> str:
    """Return an item of a list of defences in plain English: `fire`, from `daño de fuego`."""
    word = _LEADS_TO_A_WORD.sub("", plainly(item, spanish=True).removesuffix(" damage"))
    return "force" if word == "strength" else word  # both are `fuerza`


def _clauses(field: str) -> list[str]:
    """Return the parts of a field between its semicolons, without those that say there is none."""
    clauses = (part.strip(" .") for part in field.split(";"))
    return [clause for clause in clauses if not _says_none(clause)]


def _says_none(clause: str) -> bool:
    """Return whether a clause is blank, a dash, or a word for none."""
    return cells.is_blank(clause) or clause.lower() in ("none", "ninguna", "ninguno")
