"""Makes weapons and abilities of a block's entries, and notes what is left to the GM."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from campaigns import block_spells
from campaigns.fifth_edition_text import BlockPart
from campaigns.importing.fifth_edition import audit, commands, multiattack, traits
from campaigns.importing.fifth_edition.aims import caught_by
from campaigns.importing.fifth_edition.attacks import read_attack, rolls_to_hit, shortened
from campaigns.importing.fifth_edition.audit import Reading
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.effects import Effect, is_once_a_turn, read_effect
from campaigns.importing.fifth_edition.multiattack import take_name
from campaigns.importing.fifth_edition.parrying import read_parry
from campaigns.importing.fifth_edition.prices import LEGENDARY, is_a_bonus_action, price_of
from campaigns.importing.fifth_edition.sentences import PROVISO, SUBJECT, Sentence, plainly, sentences
from campaigns.importing.fifth_edition.shorthand import blows_apart
from campaigns.importing.fifth_edition.spellcasting import Cast, Spells, read_casting
from rules.language.verb import Command
from rules.model import limits
from rules.model.records import replace
from rules.model.state import Ability, Character, Track, Weapon
from rules.model.text import check_name, find, fold, unused

_USUAL_LEGENDARY_ACTIONS = 3
_LEGENDARY_ACTIONS = re.compile(
    r"([1-9]) (?:legendary actions|acciones legendarias)|(?:uses|legendarias?): ([1-9])"
)
_ONE_BLOW = re.compile(r"\bmakes (?:a|an|one) (?:attack (?:with (?:its|his|her)|de|con) )?")
_USES = re.compile(r"\buses (?:its |spellcasting to cast )?")
_OFFERS_A_CHOICE = re.compile(
    rf"{SUBJECT} uses one (?:of the following|de (?:las|los) siguientes) "
    r"(?:breath weapons|options|armas de aliento|attacks de aliento|alientos|opciones):?"
)
_OUT_OF_TURN = ("lair", "villain", "other")  # sections with rules of their own, which only the GM keeps
_NOT_READ = Reading(has_words_left=True)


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
        self._has_headings = not block.source or any(part.kind == "heading" for part in block.parts)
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
                self._account_for(entry, self._read_entry)
        self._add_spells()
        priced = set(self._abilities)
        for entry in entries:
            if entry.key == "legendary":
                self._account_for(entry, self._read_legendary)
        # The weapons for every turn come first: those that do damage and have no price.
        names = sorted(self._weapons, key=lambda name: name in priced or not self._weapons[name].damage)
        self._weapons = {name: self._weapons[name] for name in names}
        for entry in entries:
            if entry.key != "legendary" and find(entry.name, multiattack.NAMES):
                self._account_for(entry, self._read_multiattack)
        self.sheet = replace(
            self.sheet,
            weapons=self._weapons,
            abilities=self._abilities,
            tracks=self._tracks,
            traits={name: track.max or 0 for name, track in self._tracks.items()}
            | (self._casts[0].caster.traits if self._casts else {}),
            by_hand=tuple(dict.fromkeys(self._by_hand)),
        )

    def _free_name(self, entry: BlockPart, *, may_match_a_weapon: bool = False) -> str:
        """Return a name for an entry that no ability or weapon has yet."""
        taken = set(map(fold, self._abilities))
        if not may_match_a_weapon:
            taken.update(map(fold, self._weapons))
        name = entry.title.lower() if fold(entry.name) in taken else entry.name
        return unused(check_name(name[: limits.NAME_LETTERS]), taken)

    def _account_for(
        self, entry: BlockPart, read: Callable[[BlockPart, Ability, list[Sentence]], Reading]
    ) -> None:
        """Have an entry read, and mark it for the GM unless the sheet then holds all that it says."""
        price, is_priced_whole = price_of(entry.title, entry.key)
        body, times = blows_apart(entry.body)
        told = sentences(body, self._block.name)
        reading = read(replace(entry, body=body) if times else entry, price, told)
        if times and entry.name in self._weapons:
            self._weapons[entry.name] = replace(self._weapons[entry.name], times=times)
        elif times:
            self._by_hand.append(entry.name)
        if entry.key in _OUT_OF_TURN or not (is_priced_whole and audit.is_whole(told, reading)):
            self._by_hand.append(entry.name)

    def _add_ability(self, name: str, ability: Ability) -> None:
        """Add an ability, or leave it to the GM if the sheet is full."""
        if len(self._abilities) < limits.ABILITIES:
            self._abilities[name] = ability
        else:
            self._by_hand.append(name)

    def _read_entry(self, entry: BlockPart, price: Ability, told: list[Sentence]) -> Reading:
        """Read an ordinary entry as legendary resistance, regeneration, spells, a weapon or an ability."""
        if find(entry.name, traits.RESISTANCE_NAMES) and price.uses:
            passes = commands.written(commands.pass_failed_save())
            self._add_ability(self._free_name(entry), replace(price, do=passes, timing="reaction"))
            return traits.read_resistance(told)
        if entry.key == "reactions" and (parry := read_parry(told)):
            command, rest, reading = parry
            text = shortened(" ".join(sentence.written for sentence in rest))
            self._add_ability(self._free_name(entry), replace(price, do=command, text=text))
            return reading
        if entry.key == "traits" and price == Ability() and (regains := traits.read_regeneration(told)):
            self.sheet = replace(self.sheet, regen=regains.points, stopped_by=regains.stopped_by)
            if regains.survives:
                self.sheet = replace(self.sheet, at_zero="down")
            return regains.reading
        casting = read_casting(entry.body, price, self._block, self._modifiers, self._spells)
        if casting and not (casting.is_only_a_cast and self._is_used_by_another(entry)):
            self._casts += casting.spells
            self._tracks |= {name: Track(count, "long") for name, count in casting.slots.items()}
            is_whole = casting.is_whole and all(cast.is_whole for cast in casting.spells)
            # Its figures are the caster's, and its other words are the names of spells.
            return Reading(" ".join(sentence.plain for sentence in told), has_words_left=not is_whole)
        return self._read_weapon(entry, price, told) or self._read_ability(entry, price, told)

    def _is_used_by_another(self, entry: BlockPart) -> bool:
        """Return whether another entry uses this one by its name, which must therefore stay an ability's."""
        others = (other.body.lower() for other in self._block.entries if other is not entry)
        return not block_spells.entries_for(entry.name) and any(entry.name in body for body in others)

    def _read_weapon(self, entry: BlockPart, price: Ability, told: list[Sentence]) -> Reading | None:
        """Add an entry as a weapon if it rolls to hit, or else return None.

        One that has a price, such as a recharge, also becomes an ability that attacks with it.
        """
        if len(self._weapons) == limits.WEAPONS or not (attack := read_attack(told)):
            return None
        name = self._free_name(entry)
        self._weapons[name] = attack.weapon
        if price != Ability():
            self._add_ability(name, replace(price, do=commands.written(commands.attack_with(name))))
        return attack.reading

    def _read_ability(self, entry: BlockPart, price: Ability, told: list[Sentence]) -> Reading:
        """Add an entry as an ability, with a command for as much of its effect as is sure.

        A trait with no save and no limit is only left to the GM, and the heading of a choice is only
        remembered.
        """
        effect = Effect() if rolls_to_hit(told) else read_effect(told)
        name, command = self._free_name(entry), commands.written(effect.command)
        is_limited = price.uses or price.recharge
        if entry.key == "traits" and not (effect.trait or is_limited):
            return _NOT_READ
        if is_limited and not command and self._heads_a_choice(entry):
            self._choice = _Choice(entry, price)
            return Reading(has_words_left=not all(_OFFERS_A_CHOICE.fullmatch(said.plain) for said in told))
        price = self._shared_price(entry, name) or price
        if not price.timing and is_a_bonus_action(told):
            price = replace(price, timing="extra")
        is_set_off = entry.key in ("traits", "other") and command and not (price.timing or price.recharge)
        # In a block with no headings, actions stand among the traits.
        if price.uses and not (self._has_headings or PROVISO.search(entry.body.lower())):
            is_set_off = False
        if is_set_off and (effect.trait or entry.key != "traits"):
            price = replace(price, timing="reaction")  # something sets it off, which only the GM can see
        if effect.is_once_a_turn and not is_limited:
            price = replace(price, uses=1, back="turn")
        text = shortened(" ".join(effect.unread) if command else entry.body)
        targets = caught_by(" ".join(sentence.plain for sentence in told[:3])) if effect.trait else None
        self._add_ability(name, replace(price, do=command, text=text, targets=targets))
        return Reading(command, has_words_left=bool(text or is_set_off or not command))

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

    def _add_spells(self) -> None:
        """Add the spells that were read as abilities, and mark those that are not played whole."""
        has_slots = any(cast.ability.source in self._tracks for cast in self._casts)
        for cast in self._casts:
            if find(cast.name, (*self._weapons, *self._abilities)):
                self._by_hand.append(cast.name)
                continue
            first = self._casts[0].caster
            held = block_spells.as_held(cast.name, cast.ability, cast.caster, first, has_slots=has_slots)
            self._add_ability(cast.name, held)
            if not cast.is_whole:
                self._by_hand.append(cast.name)

    def _read_legendary(self, entry: BlockPart, price: Ability, told: list[Sentence]) -> Reading:
        """Add a legendary action, and the track that it spends if that is still missing."""
        if LEGENDARY not in self._tracks:
            about = " ".join(
                part.body for part in self._block.parts if (part.kind, part.key) == ("prose", entry.key)
            )
            said = _LEGENDARY_ACTIONS.search(about.lower())
            self._tracks[LEGENDARY] = Track(
                int(said[1] or said[2]) if said else _USUAL_LEGENDARY_ACTIONS, "turn"
            )
        if (price.cost or 1) > (self._tracks[LEGENDARY].max or 0):
            self._tracks[LEGENDARY] = Track(price.cost, "turn")
        command, held, is_whole = self._earlier_action(told[0].plain if told else "")
        if not command:
            return self._read_weapon(entry, price, told) or self._read_ability(entry, price, told)
        is_whole = is_whole and all(map(is_once_a_turn, told[1:]))
        if any(map(is_once_a_turn, told[1:])):
            price = replace(price, uses=1, back="turn")
        text = "" if is_whole else shortened(entry.body)
        name = self._free_name(entry, may_match_a_weapon=True)
        self._add_ability(name, replace(price, do=commands.written(command), text=text))
        return Reading(plainly(held, spanish=True), has_words_left=not is_whole)

    def _earlier_action(self, text: str) -> tuple[Command | None, str, bool]:
        """Return the command for a sentence that uses a weapon or an ability from further up, if it does.

        With it come the name of what is used, and whether the sentence says nothing else.
        """
        found = _ONE_BLOW.search(text) or _USES.search(text)
        if not found or PROVISO.search(text[: found.start()]):
            return None, "", False
        name, rest = take_name(text[found.end() :], self._weapons)
        command = commands.attack_with(name) if name else None
        if not name:
            aimed = [name for name, ability in self._abilities.items() if commands.takes_targets(ability.do)]
            aimed += [cast.name for cast in self._casts if block_spells.takes_targets(cast.name)]
            name, rest = take_name(text[found.end() :], aimed)
            level, unread = block_spells.stated_level(rest)
            if name and level and not unread and any(cast.name == name for cast in self._casts):
                is_all = bool(re.fullmatch(rf"{SUBJECT} ", text[: found.start()]))
                return commands.use_ability(name, level), f"{name} {rest}", is_all
            command = commands.use_ability(name) if name else None
        if re.search(r"\b(?:if|unless|version)\b", rest):
            return None, "", False
        is_whole = re.fullmatch(rf"{SUBJECT} ", text[: found.start()]) and rest in ("", " attack")
        return command, name, bool(is_whole)

    def _read_multiattack(self, entry: BlockPart, price: Ability, told: list[Sentence]) -> Reading:
        """Give each weapon its number of blows, unless an earlier multiattack has done so.

        The abilities that it also uses come to cost no action, and an unclear one is left to the GM.
        """
        read = multiattack.read_multiattack(told, self._block.routines, self._weapons, self._abilities)
        for name in read.beside:
            self._abilities[name] = replace(
                self._abilities[name], timing=self._abilities[name].timing or "extra"
            )
        if not read.blows:
            self.is_multiattack_unclear = True
            self._add_ability(self._free_name(entry), Ability(text=shortened(entry.body)))
        if any(weapon.times for weapon in self._weapons.values()):
            return _NOT_READ
        self._weapons = multiattack.arranged(self._weapons, read.blows)
        return read.reading if price == Ability() else _NOT_READ


def _is_option(entry: BlockPart, heading: BlockPart) -> bool:
    """Return whether an entry is an option of a heading, as `Fire Breath` is of `Breath Weapons`."""
    own, headings = (set(plainly(part.name, spanish=False).split()) for part in (entry, heading))
    shared = {word.removesuffix("s") for word in own} & {word.removesuffix("s") for word in headings}
    return "(" not in entry.title and any(len(word) > 3 for word in shared)
