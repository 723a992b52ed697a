"""The GM's own words: notes, lines in the log, and new names."""

from collections.abc import Callable
from typing import Any

from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.absentees import ORIGIN
from rules.language.directory import Directory
from rules.language.distant import Distant, check_all_were_read, take_distant, take_with_scene
from rules.language.kinds import Either, Text
from rules.language.names import Name
from rules.language.numbers import Number
from rules.language.params import NAME, TEXT
from rules.language.references import called
from rules.language.verb import Context, Gone, Key, Param, Pointer, Shortcut, Verb
from rules.language.who import Who, only
from rules.language.words import Words, quote
from rules.mechanics.core.cast.fetching import person_in, put_ended
from rules.mechanics.core.cast.seating import check_title, names_in_use
from rules.mechanics.core.menus import NOTE_KEY
from rules.model import limits, party
from rules.model.ended import with_note, without_notes
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Refusal, name_taken
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter, Ended, Place
from rules.model.terms import ENCOUNTER, NONE, Term
from rules.model.text import fold

NOTED = EventKind("noted", N_("Note on {subject:title}: {text}"))
ERASED = EventKind("notes-erased", N_("The notes on {subject:title} are erased."))
LOGGED = EventKind("logged", N_("GM: {text}"), Tone.NOTICE)
SAID = EventKind("said", "{text}", Tone.NOTICE, public=True, plays=True)
RECHRISTENED = EventKind("character-renamed", N_("{before} is now called {who}."), public=True)
RENAMED = EventKind("renamed", N_("{before:title} is now called {name}."))

_BEFORE_A_NEW_NAME = ("to", "as", "a", "como", "por", "->")
CAMPAIGN = Term("campaign", "campaña")
_TEMPLATE = Term("template", "plantilla")


class NoteSubject(Who):
    """The argument that names characters, someone who is elsewhere, or a template.

    A template is named after the word `template`, or by a whole name that nobody here has.
    """

    def take(self, words: Words, context: Context) -> Any:
        """Read a template's name as a string, someone `Distant`, or else references to characters."""
        if named := take_with_scene(words, context):
            return named
        scene, directory, first = context.scene, Directory(context.scene), words.peek().text
        is_someone = (
            first in (*scene.cast, *scene.encounter.gone) if context.by_id else directory.knows(first)
        )
        said_so = len(words) > 1 and not is_someone and words.pop_term(_TEMPLATE)
        if said_so and context.by_id:
            return words.pop().text
        for count in range(0 if context.by_id else min(len(words), limits.NAME_WORDS), 0, -1):
            name = " ".join(word.text for word in words.ahead(count))
            template = called(name, scene.campaign.templates.values())
            if template and (said_so or not (directory.knows(name) or directory.is_group(name))):
                for _ in range(count):
                    words.pop()
                return template.name
        if said_so:
            raise Refusal("There is no template called {name}.", name=words.peek().text)
        if away := take_distant(words, context):
            return away
        if not self.starts(words, context):
            check_all_were_read(words, context)
        return super().take(words, context)

    def spell(self, value: Any, context: Context) -> str:
        """Write a template's name after the word `template`, or else the characters' names."""
        if isinstance(value, Distant):
            return value.spell(context)
        if isinstance(value, str):
            return f"{_TEMPLATE.spoken(context.language)} {quote(value)}"
        return super().spell(value, context)

    def resolve(self, value: Any, scene: Scene) -> Any:
        """Return the named template, or else the characters. Refuse a template that has gone."""
        if isinstance(value, Distant):
            return value
        if not isinstance(value, str):
            return super().resolve(value, scene)
        if template := called(value, scene.campaign.templates.values()):
            return template
        raise Refusal("There is no template called {name}.", name=value)

    def repointed(self, value: Any, pointer: Pointer) -> Any:
        """Return the template's name or the characters' ids, replaced as the pointer says."""
        if isinstance(value, Distant):
            if value.origin:
                return replace(value, origin=ORIGIN.repointed(value.origin, pointer))
            return Distant(pointer.name("party", value.name))
        if isinstance(value, str):
            return pointer.name("templates", value)
        return super().repointed(value, pointer)


class WhoOrPlace(Who):
    """The argument that names characters, or a place, which stands for itself and not for those inside."""

    def resolve(self, value: tuple[str, ...], scene: Scene) -> Any:
        """Return the place if just one is named, or else the characters."""
        return (
            scene.places[value[0]]
            if len(value) == 1 and value[0] in scene.places
            else super().resolve(value, scene)
        )


class NameAfterTo(Name):
    """The argument for a new name, which a word such as `to` or `as` may lead."""

    def take(self, words: Words, context: Context) -> str:
        """Read a name, passing over a typed `to` or `as` before it."""
        if len(words) > 1 and words.peek().raw in _BEFORE_A_NEW_NAME and not context.by_id:
            words.pop()
        return super().take(words, context)


def _note_from_afar(step: Step, who: Distant, changed: Callable[[Character], tuple[str, ...]]) -> None:
    """Add a note on someone who is not here, or erase them all, wherever their sheet is kept."""
    campaign = step.snapshot()
    origin = ORIGIN.resolve(who.origin, step) if who.origin else None
    if isinstance(origin, Encounter | Ended):
        person = person_in(step, origin, who.name)
    elif member := called(who.name, campaign.party.values()):
        person = replace(member, party=member.id)
    else:
        raise Gone(who.name)
    notes = changed(person)
    if person.party:
        sheet = replace(campaign.party[person.party], notes=notes)
        step.open(replace(campaign, party=campaign.party | {sheet.id: sheet}))
    elif isinstance(origin, Encounter):
        there = replace(origin, characters=origin.characters | {person.id: replace(person, notes=notes)})
        step.campaign = replace(step.campaign, encounters=step.campaign.encounters | {there.id: there})
    elif isinstance(origin, Ended) and notes != person.notes:
        put_ended(
            step, with_note(origin, person.id, notes[-1]) if notes else without_notes(origin, person.id)
        )


def note(step: Step, subject: list[Character] | Character | Distant | Term, text: str | Term) -> None:
    """Run `note`: add a note to characters, a template, the encounter or the campaign. `none` erases them."""

    def added(notes: tuple[str, ...], name: str | Character) -> tuple[str, ...]:
        """Return the notes with the text added, or none of them for `none`, and tell it."""
        if isinstance(text, str):
            step.tell(NOTED, subject=name, text=text)
            return (*notes, text)
        if notes:
            step.tell(ERASED, subject=name)
        return ()

    if subject is CAMPAIGN:
        step.campaign = replace(step.campaign, notes=added(step.campaign.notes, step.campaign.name))
    elif isinstance(subject, Term):
        step.encounter = replace(step.encounter, notes=added(step.encounter.notes, step.encounter.name))
    elif isinstance(subject, Distant):
        _note_from_afar(step, subject, lambda person: added(person.notes, person.name))
    elif isinstance(subject, Character):
        template = replace(subject, notes=added(subject.notes, subject.name))
        step.campaign = replace(step.campaign, templates=step.campaign.templates | {template.id: template})
    else:
        for character in subject:
            step.put(replace(character, notes=added(character.notes, character)))


def read_aloud(step: Step, number: int = 0) -> None:
    """Run `read`: show the players the scene's next passage, or the one of this number."""
    here = step.encounter
    if not here.aloud:
        raise Refusal(
            "This scene has nothing to read aloud. A quotation in its notes, or `say`, gives something."
        )
    if (number or here.read + 1) > len(here.aloud):
        raise Refusal(
            "This scene has no more to read than passage {last}. `read {last}` shows that again.",
            last=len(here.aloud),
        )
    step.encounter = replace(here, read=number or here.read + 1)
    step.tell(SAID, text=here.aloud[step.encounter.read - 1])


def _check_free(scene: Scene, name: str, member: str = "") -> None:
    """Refuse a name that is in use here, or in any encounter that the party's `member` is in."""
    taken, campaign = names_in_use(scene), scene.campaign
    for encounter in campaign.encounters.values():
        if member and party.is_in(encounter, member):
            taken |= {
                fold(named.name)
                for named in (*party.cast_of(campaign, encounter).values(), *encounter.places.values())
            }
    if fold(name) in taken:
        raise name_taken(name)


def rename(step: Step, subject: list[Character] | Place | Term, name: str) -> None:
    """Run `rename`: give a new name to a character, a place, the encounter or the campaign."""
    if subject is CAMPAIGN:
        before = step.campaign.name
        step.campaign = replace(step.campaign, name=name)
    elif isinstance(subject, Term):
        before = step.encounter.name
        if fold(name) != fold(before):
            check_title(step.campaign, name)
        step.encounter = replace(step.encounter, name=name)
    else:
        named = subject if isinstance(subject, Place) else only(subject)
        before = named.name
        if fold(name) != fold(before):
            _check_free(step, name, named.party if isinstance(named, Character) else "")
        if isinstance(named, Place):
            step.places[named.id] = replace(named, name=name)
        else:
            if name != before:
                step.tell(RECHRISTENED, who=step.put(replace(named, name=name)), before=before)
                step.rulebook.on_renaming(step, named)
            return
    if name != before:
        step.tell(RENAMED, before=before, name=name)


_SUBJECT = Param(
    Term("who", "quién"),
    Either(NoteSubject(dead_too=True), ENCOUNTER, CAMPAIGN),
    N_("who, or the scene or campaign"),
    required=True,
    keyword="subject",
)

NOTE = Verb(
    Term("note", "nota"),
    N_("Add a note. `none` erases them."),
    (_SUBJECT, replace(TEXT, kind=Either(Text(), NONE))),
    note,
    NOTE_KEY,
    "nn",
    shortcuts=(Shortcut(ENCOUNTER, "ee"), Shortcut(CAMPAIGN, "cc")),
)
VERBS = (
    NOTE,
    Verb(
        Term("log", "apuntar"),
        N_("Write a line in the log, for your eyes only."),
        (TEXT,),
        lambda step, text: step.tell(LOGGED, text=text),
        NOTE_KEY,
        "la",
    ),
    Verb(
        Term("say", "narrar"),
        N_("Write a line in the log that players see too."),
        (TEXT,),
        lambda step, text: step.tell(SAID, text=text),
        NOTE_KEY,
        "sb",
        opens=True,
    ),
    Verb(
        Term("read", "leer"),
        N_("Show the players the next passage that this scene's notes quote."),
        (Param(Term("number", "número"), Number(), N_("which passage")),),
        read_aloud,
        Key("read", "V", N_("read aloud")),
        opens=True,
        deferrable=False,
    ),
    Verb(
        Term("rename", "renombrar"),
        N_("Rename a character, a place, the scene or the campaign."),
        (
            replace(_SUBJECT, kind=Either(WhoOrPlace(dead_too=True), ENCOUNTER, CAMPAIGN)),
            replace(NAME, kind=NameAfterTo()),
        ),
        rename,
        NOTE_KEY,
        "rr",
        shortcuts=(Shortcut(ENCOUNTER, "ou"), Shortcut(CAMPAIGN, "am")),
    ),
)


class NotesAndNames(Mechanic):
    """The verbs for notes, lines in the log, reading aloud and renaming."""

    section = Section.CAMPAIGN
    verbs = VERBS
