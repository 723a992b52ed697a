"""Which thing in a corrected story stands for each thing in the story as it was first played.

A correction can change the names, numbers and ids of all that is made after it. So what each step makes
in the one story is paired with what it makes in the other, and later steps follow those pairs.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct

from rules.dice.purposes import ACTION_ROLL, PURPOSE_KINDS
from rules.engine.played import Played, Rolled
from rules.language.references import called
from rules.language.verb import Command, Gone, Pointer
from rules.language.who import group_of, members, reference_to_group
from rules.model.identity import Identity, Sort, identities_in, inventory, thing_with_id, things, timers_in
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign
from rules.model.text import fold, split_number

Inventory = Mapping[Identity, str]
Pairs = dict[Identity, Identity]


class Counterparts(Struct, frozen=True):
    """Both stories at the same point, and the pairs so far."""

    old: Campaign
    new: Campaign
    old_names: Inventory
    new_names: Inventory
    pairs: Mapping[Identity, Identity | None]  # by old thing. One that is not listed stands for itself

    @classmethod
    def starting_from(cls, campaign: Campaign) -> "Counterparts":
        """Return the point at which the two stories part."""
        names = inventory(campaign)
        return cls(campaign, campaign, names, names, {})

    @property
    def are_alike(self) -> bool:
        """Whether every name and number means the same in both stories, so that a line needs no change."""
        if self.pairs or self.old.current != self.new.current or self.old_names != self.new_names:
            return False
        return [timer.number for timer in self.old.timers] == [timer.number for timer in self.new.timers]

    def of(self, old: Identity) -> Identity | None:
        """Return what stands for a thing of the old story, if anything does or did."""
        return self.pairs.get(old, old)

    def after(self, old: Campaign, new: Campaign, *, is_reworded: bool = False) -> "Counterparts":
        """Return the counterparts once each story has taken a step, or stood still.

        If the step `is_reworded`, what it makes is paired even under quite another name.
        """
        old_names = self.old_names if old is self.old else inventory(old)
        new_names = self.new_names if new is self.new else inventory(new)
        made_old, made_new = (
            _made(self.old, self.old_names, old_names),
            _made(self.new, self.new_names, new_names),
        )
        pairs = self.pairs
        if made_old or made_new:
            found = self._pair(made_old, made_new, is_reworded=is_reworded)
            orphans = {
                thing: name
                for thing, name in old_names.items()
                if thing not in found and (thing in made_old or not self.of(thing))
            }
            found |= self._namesakes(orphans, new_names, set(found.values()))
            # An id that is given out again no longer stands for whatever had it before.
            stale = [thing for thing in {*self.pairs, *made_new} if self.of(thing) in made_new]
            every = {**self.pairs, **dict.fromkeys([*stale, *made_old]), **found}
            pairs = {was: now for was, now in every.items() if was != now}
        return Counterparts(old, new, old_names, new_names, pairs)

    def _pair(self, made_old: Inventory, made_new: Inventory, *, is_reworded: bool) -> Pairs:
        """Pair what a step has made in each story: copies by their originals, and the rest in order."""
        found = self._copies(made_old, made_new)
        likenesses: list[Callable[[Identity, str], Hashable]] = [
            lambda thing, name: (thing.sort, fold(split_number(name)[0]))
        ]
        if is_reworded:
            likenesses.append(lambda thing, name: thing.sort)
        for likeness in likenesses:
            taken, waiting = set(found.values()), defaultdict[Hashable, deque[Identity]](deque)
            for thing, name in made_new.items():
                if thing not in taken:
                    waiting[likeness(thing, name)].append(thing)
            for thing, name in made_old.items():
                if thing not in found and (alike := waiting[likeness(thing, name)]):
                    found[thing] = alike.popleft()
        return found

    def _copies(self, made_old: Inventory, made_new: Inventory) -> Pairs:
        """Pair the things of a scene that has just been copied, which keep the ids of their originals."""
        by_id = {
            (thing.sort, thing.id): thing for thing in made_new if thing.scene not in self.new.encounters
        }
        found = {}
        for thing in made_old:
            source = thing._replace(scene=self.old.current)
            is_a_copy = thing.scene and thing.scene not in self.old.encounters and source in self.old_names
            original = self.of(source) if is_a_copy else None
            if original and (copy := by_id.get((original.sort, original.id))):
                found[thing] = copy
        return found

    def _namesakes(self, unpaired: Inventory, new_names: Inventory, taken: set[Identity]) -> Pairs:
        """Pair what has no counterpart with a thing of that name which the new story made in another step.

        The name must be one that the GM gave, and not a number that was the next to be free.
        """
        if not unpaired:
            return {}
        claimed = taken | {self.of(thing) for thing in self.old_names}
        free = {
            (thing.sort, thing.scene, fold(name)): thing
            for thing, name in new_names.items()
            if thing not in claimed and thing.sort != "timers" and split_number(name)[1] is None
        }
        keys = {thing: (thing.sort, thing.scene, fold(name)) for thing, name in unpaired.items()}
        return {thing: free[key] for thing, key in keys.items() if key in free}


def _made(before: Campaign, names_before: Inventory, names: Inventory) -> Inventory:
    """Return what a step has made. What comes back with an ended scene is not new."""
    return {
        thing: name
        for thing, name in names.items()
        if thing not in names_before and thing.scene not in before.ended
    }


class Translation(Pointer):
    """Points a command of the old story at the same things in the new one."""

    def __init__(self, counterparts: Counterparts) -> None:
        self._counterparts = counterparts
        self.old, self.new = Scene(counterparts.old), Scene(counterparts.new)

    def id(self, sort: Sort, id: str) -> str:
        """Return the new story's id for the thing that had this id in the old one, or raise `Gone`."""
        sort, thing = thing_with_id(self.old, sort, id)
        if not thing:
            raise Gone(id)
        now = next(filter(None, map(self._counterparts.of, identities_in(self.old, sort, id))), None)
        if now and (new_id := self._id_here(sort, now)):
            return new_id
        raise Gone(thing.name)

    def _id_here(self, sort: Sort, identity: Identity) -> str:
        """Return the id by which the new story's scene knows a thing, or nothing if it is not there."""
        if sort == "characters" and identity.sort == "party":
            return next((here.id for here in self.new.cast.values() if here.party == identity.id), "")
        if sort == "timers":
            timer = timers_in(self.new).get(identity)
            return str(timer.number) if timer else ""
        is_here = identity.scene in ("", self.new.encounter.id) and identity.id in things(self.new, sort)
        return identity.id if is_here else ""

    def name(self, sort: Sort, name: str) -> str:
        """Return what a thing of the old story is called in the new one, leaving any other name as it is."""
        thing = called(name, things(self.old, sort).values())
        return things(self.new, sort)[self.id(sort, thing.id)].name if thing else name

    def with_those_fetched(self, command: Command) -> Command:
        """Return a command with the new story's name for anyone whom it brings from another scene."""
        args: dict[str, Any] = {
            key: self.with_those_fetched(value) if isinstance(value, Command) else value
            for key, value in command.args.items()
        }
        if origin := self.old.campaign.encounters.get(args.get("origin", "")):
            person = called(args["name"], origin.characters.values())
            now = self._counterparts.of(Identity("characters", person.id, origin.id)) if person else None
            if now and now in self._counterparts.new_names:
                args["name"] = self._counterparts.new_names[now]
        return replace(command, args=args)

    def ids(self, sort: Sort) -> dict[str, str]:
        """Return the new id for each old one of a sort. It is empty for a thing that has gone."""
        found = dict.fromkeys(things(self.old, sort), "")
        for id in found:
            with suppress(Gone):
                found[id] = self.id(sort, id)
        return found

    def group(self, reference: str) -> list[str]:
        """Return the group that its members are now in, and the ids of any who are now outside it.

        If that group has taken in others of the old story, only the members themselves are named.
        """
        new_ids = self.ids("characters")
        were = {member.id for member in members(self.old, [reference])}
        if not were:
            return [reference]
        survivors = [new for old, new in new_ids.items() if new and old in were]
        outsiders = {new for old, new in new_ids.items() if old not in were}
        group = next(filter(None, (reference_to_group(self.new.cast[id]) for id in survivors)), reference)
        are = {member.id for member in members(self.new, [group])}
        if are and not are & outsiders:
            return [group, *(id for id in survivors if id not in are)]
        if not survivors:
            raise Gone(group_of(reference))
        return survivors


def with_dice_following(played: Played, *translations: Translation) -> Played:
    """Return a command's record with each die passed to the counterpart of whoever threw it.

    A later translation overrides an earlier. The dice and reactions of anyone who has gone are dropped.
    """
    if not (played.rolls or played.amounts or played.reactions):
        return played
    people, actions, names = dict[str, str](), dict[str, str](), dict[str, str]()
    for translation in translations:
        people |= (ids := translation.ids("characters"))
        actions |= translation.ids("actions")
        for old, new in ids.items():
            names[translation.old.cast[old].name] = translation.new.cast[new].name if new else ""

    def followed(dice: list[Rolled]) -> list[Rolled]:
        kept = []
        for die in dice:
            kind = PURPOSE_KINDS[die.kind]
            if kind.recurs:
                subjects = actions if kind is ACTION_ROLL else {}
            else:
                subjects = names if kind.is_about_a_name else people
            who, subject = people.get(die.who, die.who), subjects.get(die.subject, die.subject)
            if bool(who) == bool(die.who) and (bool(subject) == bool(die.subject) or die.ahead):
                kept.append(replace(die, who=who, subject=subject))
        return kept

    reactions = [
        replace(reaction, who=who)
        for reaction in played.reactions
        if (who := people.get(reaction.who, reaction.who))
    ]
    return replace(
        played, rolls=followed(played.rolls), amounts=followed(played.amounts), reactions=reactions
    )
