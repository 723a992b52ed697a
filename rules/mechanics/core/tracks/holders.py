"""Who holds things: a character, the stash, or someone who has left. And changing how many they hold."""

from msgspec import Struct

from rules.engine.step import Step
from rules.language.plurals import is_plural
from rules.language.things import EXPERIENCE, STASH, known_things, same_thing, things_meant
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Thing
from rules.packs.sheet import is_the_games, spelling_of
from rules.packs.tracks import TrackState, tracks_of


class Holder(Struct, frozen=True):
    """A character by `id`, someone who was removed by the name under which they `left`, or else the stash."""

    id: str = ""
    left: str = ""

    def name(self, step: Step) -> str:
        """Return what the holder is called."""
        return step.cast[self.id].name if self.id else self.left or STASH.spoken(step.language)

    def is_of_the_party(self, scene: Scene) -> bool:
        """Whether this is a player or the stash."""
        return scene.cast[self.id].player if self.id else not self.left


THE_STASH = Holder()


def carried(character: Character) -> dict[str, int]:
    """Return a character's things, without any that are kept at 0 because an ability is paid from them."""
    return {name: count for name, count in character.things.items() if count}


def things_of(scene: Scene, holder: Holder) -> dict[str, int]:
    """Return a holder's things, by name."""
    if holder.id:
        return scene.cast[holder.id].things
    return scene.encounter.dropped.get(holder.left, {}) if holder.left else scene.campaign.stash


def track_for(pack: Pack, character: Character, name: str) -> TrackState | None:
    """Return the character's track that a thing's name stands for, in the singular or the plural, or None."""
    theirs = tracks_of(pack, character)
    return theirs.get(spelling_of(pack, name, theirs) or same_thing(name, theirs) or "")


def plain_trait_for(pack: Pack, character: Character, name: str) -> str | None:
    """Return the trait, such as `gold=30`, that becomes this thing when it is first given or spent."""
    trait = same_thing(name, character.traits)
    if not trait or not isinstance(character.traits[trait], int) or track_for(pack, character, trait):
        return None
    is_a_foes_worth = EXPERIENCE.matches(trait) and not character.player
    return None if is_a_foes_worth or terms.is_usual_trait(trait) or is_the_games(pack, trait) else trait


def count_of(step: Step, holder: Holder, name: str) -> int:
    """Return how many of a thing a holder has, be it as a thing, a track or a plain trait."""
    things = things_of(step, holder)
    count = things.get(same_thing(name, things) or "", 0)
    if not holder.id:
        return count
    character = step.cast[holder.id]
    if track := track_for(step.pack, character, name):
        return track.now
    if trait := plain_trait_for(step.pack, character, name):
        count += int(character.traits[trait])
    return count + (character.xp if character.player and name == terms.XP.en else 0)


def stored_name(scene: Scene, typed: str) -> str:
    """Return the name under which a thing is kept: the one that it was first given."""
    if EXPERIENCE.matches(typed):
        return terms.XP.en
    traits = (trait for character in scene.cast.values() for trait in character.traits)
    return same_thing(typed, known_things(scene)) or same_thing(typed, traits) or typed


def held_name(step: Step, holder: Holder, typed: str) -> str:
    """Return the stored name of the holder's thing that some words mean. Refuses words that fit several."""
    name = stored_name(step, typed)
    if count_of(step, holder, name) or name in step.campaign.things:
        return name
    meant = things_meant(typed, things_of(step, holder)) or things_meant(typed, known_things(step))
    if len(meant) > 1:
        raise Refusal('"{word}" could be {options:any}. Say which.', word=typed, options=meant)
    return meant[0] if meant else name


def learn(step: Step, name: str, typed: str, count: int) -> None:
    """Have the campaign remember a thing, and how the GM says one of it or several."""
    known = step.campaign.things
    if name not in known and len(known) >= limits.THINGS:
        raise Refusal("A campaign knows at most {limit} things.", limit=limits.THINGS)
    thing = known.get(name, Thing())
    if same_thing(typed, [name]) and name != terms.XP.en:
        if count == 1 and not (thing.one or (typed == name and is_plural(typed) and thing.many)):
            thing = replace(thing, one=typed)
        elif count > 1 and (not thing.many or (is_plural(typed) and not is_plural(thing.many))):
            thing = replace(thing, many=typed)
    if thing != known.get(name):
        step.campaign = replace(step.campaign, things=known | {name: thing})


def _with_count(things: dict[str, int], name: str, count: int, *, stays: bool = False) -> dict[str, int]:
    """Return some things with the count of one changed. At 0 it drops out, unless it `stays`."""
    name = same_thing(name, things) or name
    return {key: held for key, held in (things | {name: count}).items() if key != name or held or stays}


def with_thing(pack: Pack, character: Character, name: str, count: int) -> Character:
    """Return a character who has so many of a thing, in place of any plain trait of that name."""
    if trait := plain_trait_for(pack, character, name):
        traits = {key: value for key, value in character.traits.items() if key != trait}
        character = replace(character, traits=traits)
    if character.player and name == terms.XP.en:
        character = replace(character, xp=0)
    pays = same_thing(name, (ability.source for ability in character.abilities.values() if ability.source))
    return replace(character, things=_with_count(character.things, name, count, stays=bool(pays)))


def change_count(step: Step, holder: Holder, name: str, change: int) -> int:
    """Add to what a holder has of a thing, or take from it, and return the new count.

    Refuses more than there is room for. The caller has checked that there is enough to take.
    """
    count, character = count_of(step, holder, name) + change, step.cast.get(holder.id)
    track = track_for(step.pack, character, name) if character else None
    if count > (most := track.most if track else limits.THING_COUNT) and change > 0:
        raise Refusal(
            "{who} has room for only {left} more {track:both}, not {points}.",
            who=holder.name(step),
            left=max(0, most - count + change),
            track=[name, name],
            points=change,
        )
    if character and track:
        is_percentage = str(character.traits.get(track.name)).endswith("%")
        value = f"{count}%" if is_percentage else count
        step.put(replace(character, traits=character.traits | {track.name: value}))
    elif character:
        step.put(with_thing(step.pack, character, name, count))
    elif holder.left:
        dropped = step.encounter.dropped | {holder.left: _with_count(things_of(step, holder), name, count)}
        step.encounter = replace(step.encounter, dropped={who: left for who, left in dropped.items() if left})
    else:
        step.campaign = replace(step.campaign, stash=_with_count(step.campaign.stash, name, count))
    if step.encounter.preparing and holder.is_of_the_party(step) and not track:
        _keep_from_the_players(step, character.party if character else STASH.en, name, change)
    return count


def _keep_from_the_players(step: Step, owner: str, name: str, change: int) -> None:
    """Note a gain that was made in a prepared scene, which the players' pages leave out until it opens."""
    unseen = step.encounter.unseen_things
    theirs = unseen.get(owner, {})
    theirs = _with_count(theirs, name, max(0, theirs.get(name, 0) + change))
    unseen = {who: things for who, things in (unseen | {owner: theirs}).items() if things}
    step.encounter = replace(step.encounter, unseen_things=unseen)
