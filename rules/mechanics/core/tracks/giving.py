"""`give` and `share`."""

from collections.abc import Iterable
from typing import Any

from rules.engine.step import Step
from rules.language.goods import (
    EVERYTHING,
    FOUND,
    FROM,
    PAYING,
    Goods,
    Holders,
    Lot,
    Lots,
    check_new_name,
    spell_name,
    take_count,
    take_name,
)
from rules.language.params import flag, option
from rules.language.tallies import gauge_called
from rules.language.things import STASH
from rules.language.verb import Context, Kind, Param, Pointer, Shortcut, Verb
from rules.language.who import Who, only
from rules.language.words import Word, Words, quote
from rules.mechanics.core.tracks.changing import use_up
from rules.mechanics.core.tracks.holders import (
    THE_STASH,
    Holder,
    change_count,
    count_of,
    held_name,
    learn,
    stored_name,
    things_of,
    track_for,
)
from rules.mechanics.core.tracks.moving import SHARED, check_can_pay, gain, hand_over, tell_of
from rules.mechanics.core.tracks.paying import HOLDERS, THING_COUNT, TRACK_KEY, holders_in, spend_things
from rules.mechanics.core.whole_party import the_whole_party
from rules.model import terms, whereabouts
from rules.model.events import Remark
from rules.model.messages import N_, Incomplete, Message, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import Term
from rules.model.text import find, has_word

_THING = Term("thing", "cosa")
_AMONG = Term("among", "entre", "between")


LEFT_OUT = Remark("things-left-out", N_("In another scene, and so left out: {who:names}."))


def _players(step: Step) -> list[Character]:
    """Return the living players who are here."""
    return [character for character in step.cast.values() if character.player and not character.dead]


class Receivers(Holders):
    """Those who are given things. `everyone` means the players, since no GM pays the foes with them."""

    def resolve(self, value: tuple[str, ...], scene: Scene) -> list[Character]:
        """Return the characters who are named, with the players for `all`, or nobody for the stash."""
        return super().resolve(_players_for_all(value), scene)


class Sharers(Who):
    """Those among whom a thing is shared. Here too, `everyone` means the players."""

    def resolve(self, value: tuple[str, ...], scene: Scene) -> list[Character]:
        """Return the characters who are named. For just the players it is nobody, as if none were named."""
        references = _players_for_all(value)
        return [] if references == (terms.PLAYERS.en,) else super().resolve(references, scene)


def _players_for_all(references: tuple[str, ...]) -> tuple[str, ...]:
    """Return some references to characters, with `players` in place of `all`."""
    return tuple(terms.PLAYERS.en if reference == terms.ALL.en else reference for reference in references)


def _remark_on_the_absent(step: Step, getting: list[Character]) -> None:
    """Remark on the players who are in another scene, if every player here gets something."""
    here = {player.id for player in _players(step)}
    away = [step.campaign.party[id].name for id in whereabouts.elsewhere(step.campaign)]
    if away and here and here <= {character.id for character in getting}:
        step.remark(LEFT_OUT(who=away))


def _give_new(step: Step, takers: list[Holder], lot: Lot) -> None:
    """Give each taker a lot that comes from nobody. On a track that fills, that is to mark it."""
    if not lot.amount:
        raise Incomplete("Say whom it comes from, as in `from=Ana`.")
    name = stored_name(step, lot.name)
    for taker in takers:
        count = max(0, step.total(lot.amount, THING_COUNT(name), who=taker.id))
        character = step.cast.get(taker.id)
        track = track_for(step.pack, character, name) if character else None
        if character and track and track.fills:
            use_up(step, character, track, count)
            continue
        if character and not (character.player or track) and name == terms.XP.en:
            raise Refusal(
                "Only players earn experience. `set {who:quoted} xp=50` says what a foe is worth.",
                who=character.name,
            )
        if not track:
            learn(step, name, lot.name, count)
        gain(step, taker, name, count)


def _hand_lot(step: Step, giver: Holder, takers: list[Holder], lot: Lot) -> None:
    """Hand each taker a lot of the giver's. All that there is can go only to one."""
    name = held_name(step, giver, lot.name)
    if lot.amount:
        counts = [max(0, step.total(lot.amount, THING_COUNT(name), who=taker.id)) for taker in takers]
    else:
        counts = [count_of(step, giver, name) or 1]
    from_nowhere = ""  # an NPC's purse is seldom written down
    if len(takers) == 1 and not giver.is_of_the_party(step):
        from_nowhere = step.context().line("give", quote(takers[0].name(step)), counts[0], quote(name))
    check_can_pay(step, [(giver, name, sum(counts))], from_nowhere)
    learn(step, name, lot.name, 0)
    for taker, count in zip(takers, counts, strict=True):
        hand_over(step, giver, taker, name, count)


def give(
    step: Step,
    who: list[Character],
    goods: tuple[Lot, ...],
    giver: Holder | None = None,
    price: tuple[Lot, ...] = (),
) -> None:
    """Run `give`: add things to each of some characters or to the stash, from nobody or from a giver."""
    takers = [taker for taker in holders_in(who) if taker != giver]
    if not takers:
        raise Refusal("The giver and the taker are the same.")
    if giver and not goods[0].name:
        goods = tuple(Lot(None, name) for name, count in things_of(step, giver).items() if count)
        goods = tuple(lot for lot in goods if lot.name != terms.XP.en)
        if not goods:
            raise Refusal("{who} carries nothing.", who=giver.name(step))
    if giver and len(takers) > 1 and not all(lot.amount for lot in goods):
        only([step.cast[taker.id] for taker in takers])
    for lot in price:
        if giver:
            for taker in takers:
                _hand_lot(step, taker, [giver], lot)
        else:
            spend_things(step, takers, lot.name, lot.amount or EVERYTHING, may_offer=False)
    for lot in goods:
        if giver:
            _hand_lot(step, giver, takers, lot)
        else:
            _give_new(step, takers, lot)
    if len(who) > 1:
        _remark_on_the_absent(step, who)
    if takers == [THE_STASH] and not (giver and giver.is_of_the_party(step)):
        _offer_to_share(step, [held_name(step, THE_STASH, lot.name) for lot in goods])


def _offer_to_share(step: Step, names: list[str]) -> None:
    """Offer to share the most plentiful of these things, if the stash has one for each of several players."""
    if not (things := [name for name in names if not gauge_called(step, name)]):
        return
    name = max(things, key=lambda name: count_of(step, THE_STASH, name))
    if count_of(step, THE_STASH, name) >= len(_players(step)) > 1 and not step.depth:
        step.offer("share", quote(name), label=Message("share the {thing}", thing=name))


def share(step: Step, lot: Lot, who: list[Character] | None = None, found: bool = False) -> None:
    """Run `share`: divide all or some of a thing in the stash evenly, and leave the remainder there.

    What is `found` is put in the stash first. Unless some are named, players in other scenes get theirs too.
    """
    if who:
        _share_among(step, who, lot, found=found, are_named=True)
        return
    away = whereabouts.elsewhere(step.campaign)
    if not away:
        _share_among(step, _players(step), lot, found=found, are_named=False)
        return
    with the_whole_party(step) as gathered:
        sharers = [player for player in _players(step) if player.id not in gathered or player.party in away]
        _share_among(step, sharers, lot, found=found, are_named=False)


def _share_among(step: Step, sharers: list[Character], lot: Lot, *, found: bool, are_named: bool) -> None:
    """Divide a lot from the stash among some characters."""
    if not sharers:
        raise Refusal("No player is here to share it. Name those who do, as in `share gold Ana,Bo`.")
    if found and not lot.amount:
        raise Incomplete("Say how much was found, as in `share 300 gold found`.")
    name = stored_name(step, lot.name) if found else held_name(step, THE_STASH, lot.name)
    total = count_of(step, THE_STASH, name)
    if lot.amount:
        total = max(0, step.total(lot.amount, THING_COUNT(name)))
    if found:
        learn(step, name, lot.name, total)
        gain(step, THE_STASH, name, total)
    as_found = step.context().line("share", total, quote(lot.name), FOUND.spoken(step.language))
    check_can_pay(step, [(THE_STASH, name, total or 1)], as_found if lot.amount and not are_named else "")
    if not (each := total // len(sharers)):
        raise Refusal("{count} cannot be shared among {heads}.", count=total, heads=len(sharers))
    left = change_count(step, THE_STASH, name, -each * len(sharers))
    for sharer in sharers:
        change_count(step, Holder(sharer.id), name, each)
    tell_of(step, SHARED, name, each, who=sharers, now=left)
    if are_named:
        _remark_on_the_absent(step, sharers)


class Giver(Kind):
    """Whom things come from: the stash, a character who may be dead, or the name of one who was removed."""

    def __init__(self) -> None:
        self._present = Holders(dead_too=True)

    def take(self, words: Words, context: Context) -> Any:
        """Take someone who is here or the stash, or else someone who left things behind."""
        dropped, word = context.scene.encounter.dropped, words.peek()
        if dropped and not self._present.is_whole_name(word.text, context):
            for count in range(len(words), 0, -1):
                if name := find(" ".join(word.text for word in words.ahead(count)), dropped):
                    words.drop(count)
                    return Holder(left=name)
            named = [name for name in dropped if has_word(name, word.text)]
            if len(named) == 1 and not self._present.fits(word, context):
                words.pop()
                return Holder(left=named[0])
        return self._present.take(words, context)

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word names the stash, or someone who is here or has left things behind."""
        has_left = any(has_word(name, word.text) for name in context.scene.encounter.dropped)
        return has_left or self._present.fits(word, context)

    def choices(self, context: Context) -> Iterable[str]:
        """Return the stash, and everyone who has something to give."""
        scene = context.scene
        carrying = [character.name for character in scene.cast.values() if character.things]
        return [STASH.spoken(context.language), *map(quote, (*carrying, *scene.encounter.dropped))]

    def spell(self, value: Any, context: Context) -> str:
        """Return the giver's name."""
        return quote(value.left) if isinstance(value, Holder) else self._present.spell(value, context)

    def resolve(self, value: Any, scene: Scene) -> Holder:
        """Return the one holder who is named. Of a group, that is the only one who carries anything."""
        if isinstance(value, Holder):
            return value
        who = self._present.resolve(value, scene)
        if not who:
            return THE_STASH
        return Holder(only([character for character in who if character.things] or who).id)

    def repointed(self, value: Any, pointer: Pointer) -> Any:
        """Return the giver as the pointer says, unless they are known only by name."""
        return value if isinstance(value, Holder) else self._present.repointed(value, pointer)


class SharedLot(Kind):
    """The thing that is shared, with a count before it unless all of it is meant."""

    def take(self, words: Words, context: Context) -> Lot:
        """Take any count, and a name."""
        amount = take_count(words, context)
        start, name = words.position, take_name(words, context)
        if any(FOUND.matches(word.raw) for word in words.ahead(len(words))):
            check_new_name(name, start, words, context)
        return Lot(amount, name)

    def choices(self, context: Context) -> Iterable[str]:
        """Return the things in the stash."""
        return map(quote, context.scene.campaign.stash)

    def spell(self, value: Lot, context: Context) -> str:
        """Return any count, and the name. One of several words is quoted, to set it off from the sharers."""
        name = quote(value.name) if " " in value.name else spell_name(value.name, context, may_be_new=True)
        return f"{value.amount} {name}" if value.amount else name


GIVE = Verb(
    Term("give", "dar"),
    N_("Give things or money to someone or to the stash, or hand them over."),
    (
        replace(HOLDERS, kind=Receivers()),
        Param(_THING, Goods(), N_("how many of what"), required=True, keyword="goods"),
        option(FROM, Giver(), N_("whom it comes from"), keyword="giver"),
        option(PAYING, Lots(), N_("what is paid for it"), keyword="price"),
    ),
    give,
    TRACK_KEY,
    "gd",
    shortcuts=(Shortcut(STASH, "pf", names_who=True, help=N_("Put loot in the party's stash.")),),
    owns_numbers=True,
)
SHARE = Verb(
    Term("share", "repartir"),
    N_("Divide a thing in the stash evenly among the players."),
    (
        Param(_THING, SharedLot(), N_("which thing"), required=True, keyword="lot"),
        Param(Term("who", "quién"), Sharers(), N_("among whom; the players unless given"), lead=_AMONG),
        flag(FOUND, N_("it has just been found, and is not in the stash yet")),
    ),
    share,
    TRACK_KEY,
    "hp",
)
