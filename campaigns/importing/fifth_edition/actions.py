"""Makes weapons and abilities of a block's entries, and notes what is left to the GM."""

import re
from collections.abc import Mapping

from msgspec import Struct

from campaigns.fifth_edition_text import BlockPart
from campaigns.importing.fifth_edition import commands, multiattack
from campaigns.importing.fifth_edition.attacks import read_attack, shortened
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.effects import caught_by, read_effect
from campaigns.importing.fifth_edition.multiattack import named_at_start
from campaigns.importing.fifth_edition.prices import LEGENDARY, price_of
from campaigns.importing.fifth_edition.sentences import KINDS, Sentence, plainly, sentences
from campaigns.importing.fifth_edition.spellcasting import Cast, Spells, read_casting
from campaigns.importing.hit_points import ANY_WORD
from rules.language.verb import Command
from rules.model import limits
from rules.model.records import replace
from rules.model.state import Ability, Character, Track, Weapon
from rules.model.text import check_name, find, fold, unused

_USUAL_LEGENDARY_ACTIONS = 3
_LEGENDARY_ACTIONS = re.compile(
    r"([1-9]) (?:legendary actions|acciones legendarias)|(?:uses|legendarias?): ([1-9])"
)
_RESISTANCE = ("legendary resistance", "resistencia legendaria")
_REGAINS = re.compile(
    rf"[\w' -]+ regains ([0-9]{{1,3}}) (?:{ANY_WORD}) at the start of (?:each of )?its turns?"
    r"(?P<unless>.*)"
)
_STOPPED = re.compile(
    r"if [\w' -]+ takes (?P<kinds>.*), (?:this trait|este atributo|este rasgo) (?:doesn't|no) .*"
)
_ONE_BLOW = re.compile(r"\bmakes (?:a|an|one) (?:attack (?:with its|de|con) )?")
_USES = re.compile(r"\buses (?:its |spellcasting to cast )?")
_WHOLLY = re.compile(r"(?:the|el|la) [\w -]+? (?:makes|uses) (?!.*\b(?:or|and|if|against|on)\b)[^,(]*")


class _Choice(Struct):
    """An entry such as `Breath Weapons`, whose price is shared by the options under it."""

    heading: BlockPart
    price: Ability
    first_option: str = ""  # the ability that holds the price


class Actions:
    """Reads a block's entries into `sheet`: its weapons, abilities, tracks, and what is played by hand."""

    def __init__(self, block: StatBlock, modifiers: Mapping[str, int], spells: Spells) -> None:
        self.sheet = Character()  # with only what its entries give
        self.is_multiattack_unclear = False
        self._block, self._modifiers, self._spells = block, modifiers, spells
        self._weapons: dict[str, Weapon] = {}
        self._abilities: dict[str, Ability] = {}
        self._casts: list[Cast] = []
        self._tracks: dict[str, Track] = {}
        self._by_hand = list(block.in_doubt)
        self._choice: _Choice | None = None
        self._read()

    def _read(self) -> None:
        """Read every entry and fill in `sheet`.

        Legendary actions and the multiattack go last, as they name others.
        """
        entries = self._block.entries
        for entry in entries:
            if entry.key != "legendary" and not find(entry.name, multiattack.NAMES):
                self._read_entry(entry)
        self._add_spells()
        priced = set(self._abilities)
        for entry in entries:
            if entry.key == "legendary":
                self._read_legendary(entry)
        # The weapons for every turn come first: those that do damage and have no price.
        names = sorted(self._weapons, key=lambda name: name in priced or not self._weapons[name].damage)
        weapons = {name: self._weapons[name] for name in names}
        for entry in entries:
            if entry.key != "legendary" and find(entry.name, multiattack.NAMES):
                weapons = self._read_multiattack(entry, weapons)
        self.sheet = replace(
            self.sheet,
            weapons=weapons,
            abilities=self._abilities,
            tracks=self._tracks,
            traits={name: track.max or 0 for name, track in self._tracks.items()},
            by_hand=tuple(dict.fromkeys(self._by_hand)),
        )

    def _free_name(self, entry: BlockPart, *, may_match_a_weapon: bool = False) -> str:
        """Return a name for an entry that no ability or weapon has yet."""
        taken = set(map(fold, self._abilities))
        if not may_match_a_weapon:
            taken.update(map(fold, self._weapons))
        name = entry.title.lower() if fold(entry.name) in taken else entry.name
        return unused(check_name(name[: limits.NAME_LETTERS]), taken)

    def _leave_to_the_gm(self, entry: BlockPart) -> None:
        """List an entry among those that the GM plays by hand, wholly or in part."""
        self._by_hand.append(entry.name)

    def _add_ability(self, name: str, ability: Ability) -> None:
        """Add an ability, or leave it to the GM if the sheet is full."""
        if len(self._abilities) < limits.ABILITIES:
            self._abilities[name] = ability
        else:
            self._by_hand.append(name)

    def _read_entry(self, entry: BlockPart) -> None:
        """Read an ordinary entry as legendary resistance, regeneration, spells, a weapon or an ability."""
        price, is_priced_whole = price_of(entry.title, entry.key)
        told = sentences(entry.body)
        if not is_priced_whole:
            self._leave_to_the_gm(entry)
        if find(entry.name, _RESISTANCE) and price.uses:
            passes = commands.written(commands.pass_failed_save())
            self._add_ability(self._free_name(entry), Ability(passes, price.uses, timing="reaction"))
        elif entry.key == "traits" and told and _REGAINS.fullmatch(told[0].plain):
            self._read_regeneration(entry, told)
        elif casting := read_casting(entry.body, price, self._modifiers, self._spells):
            self._casts += casting.spells
            self._tracks |= {name: Track(count, "long") for name, count in casting.slots.items()}
            if not casting.is_whole:
                self._leave_to_the_gm(entry)
        elif not self._read_weapon(entry, price, told):
            self._read_ability(entry, price, told)

    def _read_weapon(self, entry: BlockPart, price: Ability, told: list[Sentence]) -> bool:
        """Add an entry as a weapon if it rolls to hit, and return whether it was added.

        One that has a price, such as a recharge, also becomes an ability that attacks with it.
        """
        if len(self._weapons) == limits.WEAPONS or not (attack := read_attack(told)):
            return False
        name = self._free_name(entry)
        self._weapons[name] = attack.weapon
        if price != Ability():
            self._add_ability(name, replace(price, do=commands.written(commands.attack_with(name))))
        if not attack.is_whole:
            self._leave_to_the_gm(entry)
        return True

    def _read_ability(self, entry: BlockPart, price: Ability, told: list[Sentence]) -> None:
        """Add an entry as an ability, with a command for as much of its effect as is understood.

        A trait with no save and no limit is only left to the GM, and the heading of a choice is only
        remembered.
        """
        effect, name = read_effect(told), self._free_name(entry)
        is_limited = price.uses or price.recharge
        if entry.key in ("traits", "other") and not (effect.trait or is_limited):
            self._leave_to_the_gm(entry)
            return
        if is_limited and not effect.command and self._heads_a_choice(entry):
            self._choice = _Choice(entry, price)
            if len(told) > 1:
                self._leave_to_the_gm(entry)
            return
        price = self._shared_price(entry, name) or price
        if entry.key in ("traits", "other") and not (price.timing or price.recharge) and effect.trait:
            price = replace(price, timing="reaction")  # something sets it off, which only the GM can see
        if effect.is_once_a_turn and not is_limited:
            price = replace(price, uses=1, back="turn")
        text = shortened(" ".join(effect.unread) if effect.command else entry.body)
        targets = caught_by(" ".join(sentence.plain for sentence in told[:3])) if effect.trait else None
        self._add_ability(
            name, replace(price, do=commands.written(effect.command), text=text, targets=targets)
        )
        if text or not effect.command:
            self._leave_to_the_gm(entry)

    def _heads_a_choice(self, entry: BlockPart) -> bool:
        """Return whether the next entry is one of this entry's options."""
        entries = self._block.entries
        following = entries.index(entry) + 1
        return following < len(entries) and _is_option(entries[following], entry)

    def _shared_price(self, entry: BlockPart, name: str) -> Ability | None:
        """Return the price of an option of the open choice. Any other entry closes it, and gives None.

        The first option holds the price, and the later ones spend the first.
        """
        if not (self._choice and _is_option(entry, self._choice.heading)):
            self._choice = None
            return None
        if self._choice.first_option:
            return Ability(source=self._choice.first_option, timing=self._choice.price.timing)
        self._choice.first_option = name
        return self._choice.price

    def _read_regeneration(self, entry: BlockPart, told: list[Sentence]) -> None:
        """Set on the sheet what it regains each turn, what stops that, and whether it survives at 0."""
        first, *rest = (sentence.plain for sentence in told)
        regains = _REGAINS.fullmatch(first)
        assert regains
        is_whole = bool(
            re.fullmatch(r"|( if (it has at least|tiene al menos) 1 [a-z. ]{3,15})", regains["unless"])
        )
        self.sheet = replace(self.sheet, regen=int(regains[1]))
        for text in rest:
            if stopped := _STOPPED.fullmatch(text):
                self.sheet = replace(self.sheet, stopped_by=tuple(re.findall(KINDS, stopped["kinds"])))
                is_whole = is_whole and not re.sub(rf"{KINDS}|damage|dano|de|or|[ ,]", "", stopped["kinds"])
            elif re.search(r"dies only if it starts|solo (?:muere|morira) if|(?:muere|morira) solo if", text):
                self.sheet = replace(self.sheet, at_zero="down")
            else:
                is_whole = False
        if not is_whole:
            self._leave_to_the_gm(entry)

    def _add_spells(self) -> None:
        """Add the spells that were read as abilities, and as weapons too if they roll to hit."""
        for cast in self._casts:
            if find(cast.name, (*self._weapons, *self._abilities)):
                self._by_hand.append(cast.name)
                continue
            has_room = not cast.weapon or len(self._weapons) < limits.WEAPONS
            if cast.weapon and has_room:
                self._weapons[cast.name] = cast.weapon
            self._add_ability(cast.name, cast.ability if has_room else replace(cast.ability, do=""))
            if not (has_room and cast.ability.do):
                self._by_hand.append(cast.name)

    def _read_legendary(self, entry: BlockPart) -> None:
        """Add a legendary action, and the track that it spends if that is still missing."""
        if LEGENDARY not in self._tracks:
            about = " ".join(
                part.body for part in self._block.parts if (part.kind, part.key) == ("prose", entry.key)
            )
            said = _LEGENDARY_ACTIONS.search(about.lower())
            self._tracks[LEGENDARY] = Track(
                int(said[1] or said[2]) if said else _USUAL_LEGENDARY_ACTIONS, "turn"
            )
        price, _ = price_of(entry.title, entry.key)
        told = sentences(entry.body)
        if (price.cost or 1) > (self._tracks[LEGENDARY].max or 0):
            self._tracks[LEGENDARY] = Track(price.cost, "turn")
        if command := self._command_for_earlier_action(told[0].plain if told else ""):
            effect = read_effect(told[1:])
            understood = 2 if effect.is_once_a_turn else 1  # sentences
            is_whole = _WHOLLY.fullmatch(told[0].plain) and len(told) == understood
            price = replace(price, uses=1, back="turn") if effect.is_once_a_turn else price
            text = "" if is_whole else shortened(entry.body)
            name = self._free_name(entry, may_match_a_weapon=True)
            self._add_ability(name, replace(price, do=commands.written(command), text=text))
            if text:
                self._leave_to_the_gm(entry)
        elif not self._read_weapon(entry, price, told):
            self._read_ability(entry, price, told)

    def _command_for_earlier_action(self, text: str) -> Command | None:
        """Return the command for a sentence that uses a weapon or an ability from further up, or None."""
        found = None if text.startswith("if ") else _ONE_BLOW.search(text) or _USES.search(text)
        if not found:
            return None
        if weapon := named_at_start(text[found.end() :], self._weapons):
            return commands.attack_with(weapon)
        aimed = [name for name, ability in self._abilities.items() if commands.takes_targets(ability.do)]
        ability = named_at_start(text[found.end() :], aimed)
        return commands.use_ability(ability) if ability else None

    def _read_multiattack(self, entry: BlockPart, weapons: dict[str, Weapon]) -> dict[str, Weapon]:
        """Return the weapons with the number of blows that a multiattack gives each.

        The abilities that it also uses come to cost no action, and an unclear one is left to the GM.
        """
        read = multiattack.read_multiattack(
            sentences(entry.body), self._block.routines, weapons, self._abilities
        )
        for name in read.beside:
            self._abilities[name] = replace(
                self._abilities[name], timing=self._abilities[name].timing or "extra"
            )
        has_one_already = any(weapon.times for weapon in weapons.values())
        if not read.is_whole or has_one_already:
            self._leave_to_the_gm(entry)
        if not read.blows:
            self.is_multiattack_unclear = True
            self._add_ability(self._free_name(entry), Ability(text=shortened(entry.body)))
        return weapons if has_one_already else multiattack.arranged(weapons, read.blows)


def _is_option(entry: BlockPart, heading: BlockPart) -> bool:
    """Return whether an entry is an option of a heading, as `Fire Breath` is of `Breath Weapons`."""
    own, headings = (set(plainly(part.name, spanish=False).split()) for part in (entry, heading))
    shared = {word.removesuffix("s") for word in own} & {word.removesuffix("s") for word in headings}
    return "(" not in entry.title and any(len(word) > 3 for word in shared)
