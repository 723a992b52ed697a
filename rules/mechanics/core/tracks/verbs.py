"""Making a track, and spending, regaining, marking and clearing it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from rules.dice.amounts import Amount, Flat
from rules.dice.purposes import PurposeKind
from rules.engine.in_use import InUse
from rules.engine.step import Step
from rules.language.bearers import BEARERS
from rules.language.goods import EVERYTHING, is_a_count, spell_name, take_count, take_name
from rules.language.kinds import Choice, Either
from rules.language.numbers import (
    Changeable,
    Number,
    OutOf,
    Points,
    Shift,
    looks_like_amount,
    sign_of,
    take_out_of,
)
from rules.language.params import AS, WHO, flag, option
from rules.language.references import Keyword, subjects
from rules.language.things import known_things, things_meant, things_near
from rules.language.verb import Command, Context, Param, Verb
from rules.language.who import spell_names
from rules.language.words import Word, Words, quote
from rules.mechanics.core.tracks.changing import (
    DEED,
    give_back,
    names_of_marks,
    those_with,
    use_up,
    with_track,
)
from rules.mechanics.core.tracks.holders import carried, plain_trait_for, track_for
from rules.mechanics.core.tracks.paying import HOLDERS, TRACK_KEY, holders_in, is_a_thing, spend_things
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Incomplete, Message, Refusal, does_not_fit, unclear
from rules.model.pack import Back, Pack, both
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import NONE, Term, canonical
from rules.model.text import begins, closest, find
from rules.packs.sheet import spelling_of, traits_of
from rules.packs.tracks import TrackState, rule_of, track_called, tracks_of, words_for

TRACK_POINTS = PurposeKind("track")
MADE = EventKind("track-made", N_("{who}, {track:both}: {does:facts}."))
UNMADE = EventKind("track-unmade", N_("{who}'s {track:both} is now a plain trait."))
PAST_EMPTY = EventKind(
    "track-past-empty", N_("That is {over} more than the {track:both} that {who} had."), Tone.NOTICE
)
OVERDONE = EventKind("track-overdone", "{who}: {text:both}", Tone.NOTICE)
_ONE = Flat(1)
_COMES_BACK: dict[Back, tuple[str, str]] = {
    "turn": (N_("back each turn"), N_("each turn")),
    "scene": (N_("back after the scene"), N_("each scene")),
    "short": (N_("back with a rest"), N_("any rest")),
    "long": (N_("back with a long rest"), N_("long rest")),
    "day": (N_("back each day"), N_("each day")),
    "session": (N_("back each session"), N_("each session")),
}


def comes_back(back: Back, *, is_terse: bool = False) -> list[Message]:
    """Return a list with the phrase for when a track comes back, or an empty one if it never does."""
    if back not in _COMES_BACK:
        return []
    in_full, terse = _COMES_BACK[back]
    return [Message(terse if is_terse else in_full)]


def _without_track(sheet: Character, name: str) -> Character:
    """Return a sheet on which the named track is a plain trait. Refuse if it has no such track of its own."""
    if name not in sheet.tracks:
        raise Refusal("{who} has no track of their own called {name}.", who=sheet.name, name=name)
    sheet = replace(sheet, tracks={key: track for key, track in sheet.tracks.items() if key != name})
    if (now := sheet.traits[name]) and isinstance(now, int) and now > limits.COUNT:
        raise Refusal(
            "A plain trait is {limit} at most. `set {who:quoted} {name:quoted}=none` takes it all away.",
            limit=limits.COUNT,
            who=sheet.name,
            name=name,
        )
    return sheet


def _with_track_changed(
    step: Step, sheet: Character, name: str, most: int | Shift | OutOf | Term | None, rules: dict[str, Any]
) -> Character:
    """Return a sheet with the named track made or changed as typed, or made a plain trait for `none`."""
    pack = step.pack
    name, had = spelling_of(pack, name, traits_of(pack, sheet)) or name, track_called(pack, sheet, name)
    if isinstance(most, Term):
        return _without_track(sheet, name)
    if isinstance(most, OutOf):
        return with_track(pack, sheet, name, most=most.most, now=most.now, **rules)
    if not (had or isinstance(most, int)):
        raise Incomplete(
            "Give its maximum, as in `track {who:quoted} {name:quoted} 10`.", who=sheet.name, name=name
        )
    return with_track(pack, sheet, name, most=step.new_value(most, had.most if had else 0), **rules)


def _tell_track(step: Step, sheet: Character, name: str) -> None:
    """Tell how the named track on a sheet now stands, or that it is now a plain trait."""
    if not (track := track_called(step.pack, sheet, name)):
        step.tell(UNMADE, who=sheet.name, track=words_for(step.pack, name))
        return
    does = [Message("{now} of {most}", now=track.now, most=track.most), *comes_back(track.back)]
    if track.fills:
        does.append(Message("it fills"))
    stored = [[message.template, message.values] for message in does]
    step.tell(MADE, who=sheet.name, track=words_for(step.pack, track.name), does=stored)


def track(
    step: Step,
    bearers: tuple[list[Character], Character | None],
    name: str,
    most: int | Shift | OutOf | Term | None = None,
    **rules: Any,
) -> None:
    """Run `track`: make, change or unmake a track on some characters or on a template."""
    who, template = bearers
    for before in who:
        if (after := _with_track_changed(step, before, name, most, rules)) != before:
            _tell_track(step, step.put(after), name)
    if template and (after := _with_track_changed(step, template, name, most, rules)) != template:
        step.campaign = replace(step.campaign, templates=step.campaign.templates | {after.id: after})
        _tell_track(step, after, name)


def _check_direction(
    step: Step, who: list[Character], track: TrackState, amount: Amount | Term, *, fills: bool
) -> None:
    """Refuse a verb that is for the other sort of track, filled or spent, and suggest the right ones."""
    if track.fills != fills:
        words = [spell_names(step, who), quote(track.name)]
        points = [] if isinstance(amount, Term) else [amount]
        verbs = ("mark", "clear") if track.fills else ("spend", "regain")
        raise unclear(*(step.context().line(verb, *words, *points) for verb in verbs))


def spend(step: Step, who: list[Character], name: str, amount: Amount | Term = _ONE) -> None:
    """Run `spend`: use up a track for those who have one of that name, and a thing for any other."""
    payers = []
    for holder in holders_in(who):
        character = step.cast.get(holder.id)
        theirs = track_for(step.pack, character, name) if character else None
        if theirs and step.pack.find(theirs.name, step.pack.tallies) and not theirs.fills:
            payers.append(holder)  # it is the party's money, which the stash may pay and a recap adds up
        elif character and (theirs or not is_a_thing(step, holder, name)):
            _spend_track(step, [character], theirs.name if theirs else name, amount)
        else:
            payers.append(holder)
    if payers:
        spend_things(step, payers, name, amount)


def _spend_track(step: Step, who: list[Character], name: str, amount: Amount | Term) -> None:
    """Use up some of a track, or all that is left.

    Dice that roll more than is left take what there is, since their roll cannot be taken back.
    """
    for character, theirs in those_with(step, who, name):
        if isinstance(amount, Term):
            points = theirs.left
        else:
            points = step.total(amount, TRACK_POINTS(theirs.name), signed=True, who=character.id)
            points = min(points, theirs.left) if amount.dice and not theirs.rule.used_up else points
        use_up(step, character, theirs, points)


def _starts_when_marked(pack: Pack, name: str) -> bool:
    """Whether a track of the game's comes onto a sheet with its first mark."""
    rule = rule_of(pack, name)
    return rule.fills and rule.start == 0


def mark(step: Step, who: list[Character], name: str, amount: Amount | Term = _ONE, label: str = "") -> None:
    """Run `mark`: fill some of a track that fills, such as stress. A `label` names one mark, or a cause."""
    causes = rule_of(step.pack, name).causes
    if cause := next((cause for cause in causes if step.pack.term(cause).matches(label)), None):
        for character in who:
            step.tell(DEED, who=character, text=both(causes[cause]))
        label = ""
    if _starts_when_marked(step.pack, name):
        for character in who:
            if not track_called(step.pack, character, name):
                step.put(with_track(step.pack, character, step.pack.english(name)))
        who = [step.cast[character.id] for character in who]
    for character, theirs in those_with(step, who, name):
        _check_direction(step, who, theirs, amount, fills=True)
        if label:
            if not theirs.rule.marks or amount != _ONE:
                raise Refusal("Only a single mark of a track such as trauma has a name.")
            _name_a_mark(step, character, theirs, label)
    if not label:
        _spend_track(step, who, name, amount)


def _name_a_mark(step: Step, character: Character, track: TrackState, label: str) -> None:
    """Note the name of a mark that has none yet, or else of a new one."""
    named = names_of_marks(step.pack, character, track.name)
    if find(label, named):
        return
    title = step.pack.spoken(track.name, step.language).capitalize()
    write = step.context().verbs.called("note")
    assert write, "every game has notes"
    step.run(Command(write, {"subject": (character.id,), "text": f"{title}: {label}"}))
    if len(named) >= track.now:
        use_up(step, step.cast[character.id], track, 1)


def restore_track(step: Step, who: list[Character], name: str, amount: Amount | Term, *, fills: bool) -> None:
    """Give back some or all of what is used of a track. `fills` says which sort of track the verb is for."""
    for character, theirs in those_with(step, who, name):
        _check_direction(step, who, theirs, amount, fills=fills)
        if isinstance(amount, Term):
            give_back(step, character, theirs, theirs.used)
        else:
            points = step.total(amount, TRACK_POINTS(theirs.name), who=character.id)
            give_back(step, character, theirs, max(0, points))
            if fills and step.scratch(InUse).abilities and points > theirs.used:
                step.tell(
                    PAST_EMPTY,
                    who=character,
                    track=words_for(step.pack, theirs.name),
                    over=points - theirs.used,
                )
                if theirs.rule.overdone:
                    step.tell(OVERDONE, who=character, text=both(theirs.rule.overdone))


def regain(step: Step, who: list[Character], name: str, amount: Amount | Term = _ONE) -> None:
    """Run `regain`: get back some or all of a track that is spent."""
    restore_track(step, who, name, amount, fills=False)


def tracks_in_use(context: Context, *, fills: bool | None = None) -> list[str]:
    """Return the names of the tracks of whoever the line names, as the GM would type them.

    If `fills` is given, only tracks that fill, or only those that do not, are returned.
    """
    pack, names = context.pack, []
    for character in subjects(context):
        for track in tracks_of(pack, character).values():
            if fills is None or fills == track.fills:
                english, spanish = words_for(pack, track.name)
                names.append(spanish if context.language == "es" else english)
    return list(dict.fromkeys(names))


class TrackName(Keyword):
    """The argument that names a track: one that the characters have, or the start of just one."""

    def __init__(self, *, fills: bool | None = None) -> None:
        self.fills = fills  # of those that are offered

    def read(self, word: Word, context: Context) -> str:
        """Return the track that a word names or begins. Refuse a word that singles out none of theirs."""
        name, theirs, pack = super().read(word, context), tracks_in_use(context), context.pack
        if context.by_id or not theirs or spelling_of(pack, name, theirs) or _starts_when_marked(pack, name):
            return name
        if any(spelling_of(pack, name, character.traits) for character in subjects(context)):
            return name
        if len(begun := [known for known in theirs if begins(known, name)]) == 1:
            return begun[0]
        raise does_not_fit(word.text, begun or closest(name, theirs))

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the characters' tracks, of the sort that this argument offers."""
        return map(quote, tracks_in_use(context, fills=self.fills))


class SpentName(TrackName):
    """The argument that names what is spent: a thing, whose name may be of several words, or a track."""

    def take(self, words: Words, context: Context) -> str:
        """Take the name of a known thing or of a plain trait, or else one word for a track."""
        is_the_stash = context.args.get("who") == ()
        if context.by_id:
            return self.read(words.pop(), context)
        name, start = "", words.position
        with suppress(Refusal):
            name = take_name(words.without(0), context)
        if name and self._is_countable(name, context):
            take_name(words, context)
            tracks = (track_for(context.pack, character, name) for character in subjects(context))
            is_as_spelt = spelling_of(context.pack, name, tracks_in_use(context))
            return canonical(name) if is_as_spelt else next((track.name for track in tracks if track), name)
        if near := things_near(name, known_things(context.scene)):
            take_name(words, context)
            raise unclear(*(words.with_instead(start, quote(meant)) for meant in near[:3]))
        if is_the_stash:
            return take_name(words, context)
        return self.read(words.pop(), context)

    def _is_countable(self, name: str, context: Context) -> bool:
        """Whether a name is a known thing's, or in the singular or the plural, a subject's trait."""
        pack = context.pack
        return bool(things_meant(name, known_things(context.scene))) or any(
            plain_trait_for(pack, character, name) or track_for(pack, character, name)
            for character in subjects(context)
        )

    def choices(self, context: Context) -> Iterable[str]:
        """Return the tracks and things of whoever the line names, or what is in the stash."""
        if context.args.get("who") == ():
            return map(quote, context.scene.campaign.stash)
        things = {quote(name): None for character in subjects(context) for name in carried(character)}
        return [*super().choices(context), *things]

    def spell(self, value: str, context: Context) -> str:
        """Return a known thing's name as it is typed, or else a track's."""
        if context.by_id or not things_meant(value, known_things(context.scene)):
            return super().spell(value, context)
        return spell_name(value, context)


class TrackAmount(Points):
    """The argument for how much of a track to use or regain. A typed sign is refused."""

    can_fall_below_0 = True

    def take(self, words: Words, context: Context) -> Amount:
        """Read an amount, and refuse a typed sign with the same line without it as a suggestion."""
        if sign_of(words.peek()) and not context.by_id:
            word = words.pop()
            raise Refusal(
                "The command says which way it goes, so give no sign. Write {lines:commands}.",
                lines=[words.with_instead(word.start, word.raw.lstrip("+-=\u2212"))],
            )
        return super().take(words, context)


class SpentAmount(TrackAmount):
    """The argument for how much is spent, which may be in letters, and as large as a thing's count."""

    def take(self, words: Words, context: Context) -> Amount:
        """Take a count, or else an amount as a track takes it."""
        word = words.peek()
        is_whole = word.raw.replace(",", "").replace(".", "").isdecimal() or not looks_like_amount(word)
        goes_on = len(words) > 1 and words.peek(1).raw[0] in "+-*/"  # as `6 - result`, which may be negative
        is_plain = is_a_count(word) and is_whole and not goes_on
        return (take_count(words, context) if is_plain else None) or super().take(words, context)

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word is an amount, or a count in letters other than `a`, which may be any small word."""
        return super().fits(word, context) or (len(word.raw) > 2 and is_a_count(word))


class Maximum(Changeable):
    """The argument for a track's maximum: a number, a change to it, or a value out of one, as in `3/10`."""

    def take(self, words: Words, context: Context) -> Any:
        """Read a value out of a maximum, as in `3/10`, or else a number or a change."""
        return take_out_of(words) or super().take(words, context)


def _suggested_tracks(context: Context) -> Iterable[str]:
    """Return the names of the pack's tracks that players do not already have by default."""
    pack = context.pack
    return [
        quote(pack.spoken(name, context.language)) for name in pack.tracks if not rule_of(pack, name).players
    ]


_TRACK = Term("track", "contador", "medidor")
_NAME = Param(_TRACK, TrackName(), N_("which track"), required=True, keyword="name")
AMOUNT = Param(
    Term("amount", "cantidad"),
    Either(TrackAmount(), EVERYTHING),
    N_("how much; 1 unless given"),
)
_LABEL = option(AS.term, Keyword(), AS.ask, keyword="label", needs="named marks")
BACK = option(
    Term("back", "vuelve"),
    Choice(
        Term("turn", "turno", "round"),
        Term("scene", "escena", "encounter", "encuentro"),
        Term("short", "corto"),
        Term("long", "largo"),
        Term("day", "día", "daily", "dawn"),
        Term("session", "sesión"),
        Term("never", "nunca", "none"),
    ),
    N_("when it comes back"),
)
SPEND = Verb(
    Term("spend", "gastar"),
    N_("Use up some of a thing or a track, or pay money."),
    (
        HOLDERS,
        Param(Term("thing", "cosa"), SpentName(), N_("which thing or track"), required=True, keyword="name"),
        replace(AMOUNT, kind=Either(SpentAmount(), EVERYTHING)),
    ),
    spend,
    TRACK_KEY,
    "sg",
)
TRACK = Verb(
    _TRACK,
    N_("Give a trait a maximum, such as arrows or stress, and say when it comes back."),
    (
        BEARERS,
        Param(
            Term("name", "nombre"), Keyword(), N_("what to call it"), required=True, offer=_suggested_tracks
        ),
        Param(
            Term("max", "máximo"),
            Either(Maximum(Number(1, limits.POINTS)), NONE),
            N_("its maximum"),
            keyword="most",
        ),
        BACK,
        flag(Term("fills", "se llena", "llena"), N_("it starts at 0 and is marked, as stress is")),
    ),
    track,
    TRACK_KEY,
    "tc",
    deferrable=False,
)
VERBS = (
    SPEND,
    Verb(
        Term("regain", "recuperar"),
        N_("Get back some of a track, or all of it."),
        (WHO, replace(_NAME, kind=TrackName(fills=False)), AMOUNT),
        regain,
        TRACK_KEY,
        "rr",
    ),
    Verb(
        Term("mark", "marcar"),
        N_("Mark a track that fills, such as stress. `clear` empties it."),
        (WHO, replace(_NAME, kind=TrackName(fills=True)), AMOUNT, _LABEL),
        mark,
        TRACK_KEY,
        "mm",
    ),
    TRACK,
)
