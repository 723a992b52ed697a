"""Sheets from fifth-edition stat blocks, whichever program wrote them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from campaigns.importing import cells
from campaigns.importing.attacks import Action, read_actions
from campaigns.importing.hit_points import read_hit_points, with_hit_points
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack, both
from rules.model.state import Character
from rules.model.text import check_name, check_text, fold
from rules.packs.shelf import bundled

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_DEFENCES = (("resist", "50%", "resists"), ("resist", "100%", "immune"), ("vulnerable", "100%", "vulnerable"))


class Block(Struct, kw_only=True):
    """Numbers are still text, as any of them may be odd."""

    name: str
    max_hp: str
    hp: str = ""
    player: bool = False
    scores: dict[str, str]  # the abilities and `ac`
    modifiers: dict[str, str]  # saves and skills
    initiative: str = ""  # on top of Dexterity
    resistances: list[str]
    immunities: list[str]
    vulnerabilities: list[str]
    actions: list[Action]
    notes: str = ""


class Converter:
    """Makes sheets of blocks, and remembers what they could not hold."""

    def __init__(self) -> None:
        self._rules = bundled("srd51")
        self._odd: list[str] = []
        self._without_hp: list[str] = []
        self._conditional: list[str] = []
        self._extra_damage: list[str] = []
        self._single_attack: list[str] = []

    def sheet(self, block: Block) -> Character:
        name, arms = check_name(block.name), read_actions(block.actions)
        tables, conditions = self._defences(block)
        notes = []
        for note in (*conditions, *arms.extras, *filter(str.strip, block.notes.splitlines())):
            with self._leaving(name, note):
                notes.append(check_text(" ".join(note.split())))
        self._odd += [f"{name} ({each})" for each in arms.unread]
        if not (block.hp or block.max_hp):
            self._without_hp.append(name)
        if conditions:
            self._conditional.append(name)
        if arms.extras:
            self._extra_damage.append(name)
        if arms.multiattack_unread:
            self._single_attack.append(name)
        sheet = Character(
            name=name,
            player=block.player,
            traits=self._traits(name, block),
            resist=tables["resist"],
            vulnerable=tables["vulnerable"],
            weapons=arms.weapons,
            notes=tuple(notes),
        )
        now, most = (read_hit_points(each) if each else None for each in (block.hp, block.max_hp))
        return with_hit_points(sheet, now, most)

    @contextmanager
    def _leaving(self, name: str, what: str) -> Iterator[None]:
        try:
            yield
        except Refusal:
            self._odd.append(f"{name} ({what[: limits.NAME_LETTERS]})")

    def _traits(self, name: str, block: Block) -> dict[str, int | str]:
        """A save or a skill that only repeats its ability is left out, as the game falls back on that."""
        scores: dict[str, int] = {}
        for trait, text in block.scores.items():
            if text:
                with self._leaving(name, trait):
                    scores[trait] = cells.whole_number(cells.without_aside(text), high=limits.COUNT)
        worth = {each: (scores.get(each, 10) - 10) // 2 for each in ABILITIES}
        usual = {f"{each[:3]}_save": worth[each] for each in ABILITIES}
        usual |= {skill: worth[each] for skill, each in self._rules.traits.falls_back.items()}
        traits: dict[str, int | str] = dict(scores)
        for trait, text in block.modifiers.items():
            with self._leaving(name, trait):
                key = fold(check_name(trait).replace(" ", "-"))
                if int(value := cells.modifier(text)) != usual.get(key):
                    traits.setdefault(key, value)
        with self._leaving(name, "initiative"):
            if extra := int(cells.modifier(block.initiative or "0")):
                traits["initiative"] = cells.modifier(str(worth["dexterity"] + extra))
        return traits

    def _defences(self, block: Block) -> tuple[dict[str, dict[str, int | str]], list[str]]:
        """Those that always hold, by table, and a note for each that has a condition."""
        assert self._rules.health
        tables: dict[str, dict[str, int | str]] = {"resist": {}, "vulnerable": {}}
        notes = []
        listed = (block.resistances, block.immunities, block.vulnerabilities)
        for (table, share, label), entries in zip(_DEFENCES, listed, strict=True):
            for clause in _clauses(entries, self._rules.health.kinds):
                if set(kinds := _words(clause)) <= set(self._rules.health.kinds):
                    tables[table] |= dict.fromkeys(kinds, share)
                else:
                    notes.append(f"{label}: {clause}")
        return tables, notes

    def remarks(self, pack: Pack) -> Iterator[Message]:
        if self._without_hp and pack.health:
            yield Message("Hit points were empty, so the default applies: {who:names}.", who=self._without_hp)
        if self._conditional:
            yield Message(
                "Resistances that hold only at times are in the notes, for you to apply: {who:names}.",
                who=self._conditional,
            )
        if self._extra_damage:
            yield Message(
                "A weapon's extra damage is in the notes, for you to apply: {who:names}.",
                who=self._extra_damage,
            )
        if self._single_attack:
            yield Message(
                "One blow a turn, as their multiattack is unclear (`weapon` can give more): {who:names}.",
                who=self._single_attack,
            )
        if self._odd:
            yield Message("Left, as they cannot be read: {what:all}.", what=self._odd)
        yield Message(
            "Left: spells, special abilities, and all that an action does besides a weapon's damage."
        )
        if pack.attack.against != "ac":
            yield Message(
                "These are fifth-edition sheets, and this campaign's game, {game:both}, cannot play them as "
                "they are. Change it with the command `system srd51` or `system srd52`.",
                game=both(pack.title),
            )


def _words(clause: str) -> list[str]:
    return [each for each in re.findall(r"[^\s,.]+", clause.lower()) if each not in ("and", "damage")]


def _clauses(entries: list[str], kinds: tuple[str, ...]) -> Iterator[str]:
    """Some programs split `bludgeoning, piercing, and slashing from nonmagical attacks` at its commas."""
    waiting: list[str] = []
    for clause in (part.strip() for entry in entries for part in entry.split(";")):
        words = _words(clause)
        if clause.lower() in ("bludgeoning", "piercing"):
            waiting.append(clause)
        elif waiting and words and not set(words) <= set(kinds) and words[0] in ("piercing", "slashing"):
            yield ", ".join([*waiting, clause])
            waiting = []
        else:
            yield from (*waiting, clause)
            waiting = []
    yield from waiting
