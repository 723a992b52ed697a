"""Whom the name in `add` means: a template, a group that is here, a person who is elsewhere, or someone new.

Whatever is found becomes an argument of the command, so that the line in the history says it outright.
"""

from rules.dice.amounts import Amount, Flat
from rules.language.absentees import (
    FROM,
    Absentee,
    absentees,
    answers_to,
    can_be_found,
    everyone_away,
    those_meant,
    unreadable,
)
from rules.language.directory import Directory, singulars
from rules.language.kinds import Flag
from rules.language.names import Span
from rules.language.numbers import starts_copies
from rules.language.own_names import NAMED
from rules.language.plurals import is_plural, name_for_one, singular
from rules.language.references import called
from rules.language.verb import Context, Param
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import terms
from rules.model.events import Remark
from rules.model.messages import N_, Refusal, unclear
from rules.model.terms import Term
from rules.model.text import begins_a_word, fold, split_number

ALIKE = Term("alike", "iguales", "igual")
BLANK = Term("blank", "en blanco")
SOMEONE_NEW = Remark("someone-new", N_("{name} is someone new, and not {others:any}."))
WAITS_ELSEWHERE = Remark("waits-elsewhere", N_("{name} is someone new. {other} waits in {encounter:title}."))
DIED_ELSEWHERE = Remark("died-elsewhere", N_("{name} is someone new. {other} died in {encounter:title}."))
NOT_LOOKED_IN = Remark(
    "not-looked-in",
    N_("{name} is someone new, unless they were in {encounters:any}, whose file cannot be read."),
)

_MOST_OFFERED = 3


class AddLine:
    """An `add` line whose name has just been taken, for which it remains to find who is meant."""

    def __init__(
        self, span: Span, context: Context, *, is_quoted: bool, is_counted: bool, is_last: bool
    ) -> None:
        self._span, self._context, self._scene = span, context, context.scene
        self._is_quoted, self._is_counted = is_quoted, is_counted
        to_the_end = rest_of_command(span.words, context)
        rest = to_the_end if is_last else []
        self._says_alike = any(ALIKE.matches(word.key or word.raw.rstrip(",")) for word in to_the_end)
        self._keys = [word.key or word.raw.rstrip(",") for word in rest]
        self._has_count = (
            is_counted
            or "copies" in context.args
            or any(starts_copies(Words(word.raw + " 1")) for word in rest)
        )
        self._has_numbers = any(
            any(map(str.isdigit, word.raw)) and not starts_copies(Words(word.raw)) for word in rest
        )
        self._is_player = is_last and says_player(span.words, context)
        self._is_a_kind = NAMED.en in context.args or self._says(NAMED)

    def look_up(self, typed: str) -> str:
        """Return the name that is meant, and add to the command's arguments whatever goes with it."""
        scene = self._scene
        if self._says(FROM) or (not self._has_count and called(typed, scene.campaign.party.values())):
            return typed
        name = self._for_one(typed)
        if self._says(BLANK) or self._says_alike:
            return name
        if template := called(name, scene.campaign.templates.values()):
            if self._is_player and template.text and not template.player:  # a stat block
                self._context.args[BLANK.en] = True
            return name
        if fold(name) in Directory(scene).groups or called(name, scene.cast.values()):
            self._join_group(name)
            return name
        if not (self._has_count or self._is_a_kind) and (person := self._person_meant(name)):
            if person.origin:
                self._context.args["origin"] = person.origin.id
            return person.sheet.name
        self._point_out_templates(name)
        return name

    def _says(self, option: Term) -> bool:
        """Whether the rest of the line gives an option."""
        return any(Words(" ".join(self._keys[start:])).spell_out(option) for start in range(len(self._keys)))

    def _for_one(self, typed: str) -> str:
        """Return the name of one, if a count or a known name shows that a plural was typed."""
        if self._is_quoted and not self._is_counted:
            return typed
        if self._is_counted and (known := _known_spelling({fold(typed)}, self._context)):
            return known
        if (self._has_count or not self._is_player) and (known := known_singular(typed, self._context)):
            return known
        is_several = self._is_counted or (self._has_count and typed.islower() and is_plural(typed))
        if not is_several or self._is_quoted:
            return typed
        if self._is_counted and self._context.args.get("copies", Flat(1)) == Flat(1):
            return typed[0].upper() + typed[1:]
        return _known_spelling(singulars(typed), self._context) or name_for_one(typed)

    def _join_group(self, name: str) -> None:
        """Have newcomers copy the sheet of those of their name who are here, unless it was in quotes."""
        args, namesake = self._context.args, called(name, self._scene.cast.values())
        is_a_group = len(Directory(self._scene).groups.get(fold(name), ())) > 1
        if self._is_quoted and not self._is_counted:
            if is_a_group and self._has_count:
                args[ALIKE.en] = False
        elif is_a_group or (self._is_counted and not (namesake and namesake.player)):
            args[ALIKE.en] = True
            if self._is_counted:
                args.setdefault("copies", Flat(1))

    def _person_meant(self, name: str) -> Absentee | None:
        """Return the one person elsewhere who is surely meant, if any. Refuses a name that leaves doubt."""
        away = list(absentees(self._scene.campaign, self._context.ended, name))
        meant = those_meant(name, away)
        is_whole = bool(meant) and fold(meant[0].sheet.name) == fold(name)
        if self._is_quoted and not is_whole:
            return None
        if self._has_numbers or self._is_player:
            if len(members := [person for person in meant if not person.origin]) == 1:
                raise self._choice(in_quotes(name), members)
            if not self._has_numbers:
                self._remark_on_those_to_come(name)
            return None
        here = [
            character
            for character in self._scene.cast.values()
            if can_be_found(character) and answers_to(character.name, name) and not is_whole
        ]
        if len(meant) == 1 and not here:
            return meant[0]
        if meant:
            raise self._choice(f"{quote(name)} {self._spoken(BLANK)}" if is_whole else in_quotes(name), meant)
        if member := next((character for character in here if character.party), None):
            raise Refusal(
                "{name} is already here. For someone new, write {lines:commands}.",
                name=member.name,
                lines=[self._span.as_line(in_quotes(name))],
            )
        self._remark_on_those_to_come(name)
        begun = [person for person in away if begins_a_word(person.sheet.name, name)]
        if begun and name.islower():
            raise self._choice(in_quotes(name), begun)
        if others := [*here, *(person.sheet for person in begun)][:_MOST_OFFERED]:
            self._context.remarks.append(SOMEONE_NEW(name=name, others=[other.name for other in others]))
        self._remark_on_those_out_of_reach(name)
        return None

    def _remark_on_those_to_come(self, name: str) -> None:
        """Remark that a newcomer has the name of someone who waits in a prepared scene."""
        everyone = everyone_away(self._scene.campaign, None, fold(name))
        waiting = those_meant(name, (one for one in everyone if one.is_to_come and can_be_found(one.sheet)))
        if waiting and (origin := waiting[0].origin):
            self._context.remarks.append(
                WAITS_ELSEWHERE(name=name, other=waiting[0].sheet.name, encounter=origin.name)
            )

    def _remark_on_those_out_of_reach(self, name: str) -> None:
        """Remark that a newcomer has the name of someone dead, or that an ended scene could not be read."""
        everyone = everyone_away(self._scene.campaign, self._context.ended, fold(name))
        for person in [person for person in those_meant(name, everyone) if person.sheet.dead][:1]:
            if person.origin and split_number(person.sheet.name)[1] is None:
                died = DIED_ELSEWHERE(name=name, other=person.sheet.name, encounter=person.origin.name)
                self._context.remarks.append(died)
        if unread := unreadable(self._scene.campaign, self._context.ended):
            self._context.remarks.append(NOT_LOOKED_IN(name=name, encounters=list(unread)))

    def _choice(self, someone_new: str, people: list[Absentee]) -> Refusal:
        """Return the refusal that offers to make someone new, or to bring in any of these people."""
        texts = [someone_new]
        for person in people[:_MOST_OFFERED]:
            origin = f" {self._spoken(FROM)}={quote(person.origin.name)}" if person.origin else ""
            texts.append(quote(person.sheet.name) + origin)
        return unclear(*map(self._span.as_line, texts))

    def _point_out_templates(self, name: str) -> None:
        """Note the templates that have the name as a word, if the line would otherwise make blank sheets."""
        is_a_proper_name = not (name.islower() or self._has_count or self._is_a_kind)  # Red is no Red Dragon
        if self._is_quoted or self._has_numbers or self._is_player or is_a_proper_name:
            return
        one = singular(name)
        like = [
            template.name
            for template in self._scene.campaign.templates.values()
            if answers_to(template.name, one) or (name.islower() and begins_a_word(template.name, name))
        ]
        if like:
            like.sort(key=lambda other: (not fold(other).startswith(fold(name)), len(other)))
            texts = [*map(quote, like[:_MOST_OFFERED]), in_quotes(name)]
            meanings = [" ".join((text, *self._said_with_the_name())) for text in texts]
            self._context.point_out("like-a-template", self._span.words, self._span.start, *meanings)

    def _said_with_the_name(self) -> list[str]:
        """Return the count, own name and flags that were taken with the name, as they go after one."""
        args = self._context.args
        count: Amount | None = args.get("copies")
        flags = [self._spoken(flag.term) for flag in flags_of(self._context) if args.get(flag.name)]
        if own_name := args.get(NAMED.en):
            flags.insert(0, f"{self._spoken(NAMED)}={quote(own_name)}")
        return [f"x{count}", *flags] if count else flags

    def _spoken(self, term: Term) -> str:
        """Return a term in the GM's language."""
        return term.spoken(self._context.language)


def rest_of_command(words: Words, context: Context) -> list[Word]:
    """Return the words that are left, up to any `else` of a command around this one."""
    rest = words.ahead(len(words))
    if context.is_branch:
        ends = (index for index in range(len(rest)) if words.after(index).spell_out(terms.ELSE))
        return rest[: next(ends, len(rest))]
    return rest


def says_player(words: Words, context: Context) -> bool:
    """Whether the command has said, or its remaining words say, that the newcomer is a player."""
    player = context.verb.option("player") if context.verb else None
    return "player" in context.args or any(
        player
        and player.term.matches(word.key or word.raw.rstrip(","))
        and not terms.NO.matches(word.value.raw)
        for word in rest_of_command(words, context)
    )


def flags_of(context: Context) -> list[Param]:
    """Return the flags of the verb that is being read."""
    return [param for param in (context.verb.params if context.verb else ()) if isinstance(param.kind, Flag)]


def _known_spelling(folded: set[str], context: Context) -> str:
    """Return the name of a template, a group or an NPC here that is one of these once folded, or ""."""
    scene = context.scene
    known = [template.name for template in scene.campaign.templates.values()]
    known += [split_number(character.name)[0] for character in scene.cast.values() if not character.player]
    return next((spelling for spelling in known if fold(spelling) in folded), "")


def is_known_name(name: str, context: Context) -> bool:
    """Whether a template, a group or an NPC here has this name."""
    return bool(_known_spelling({fold(name)}, context))


def known_singular(plural: str, context: Context) -> str:
    """Return the name of the template or the group of which a name is the plural, or ""."""
    scene, forms = context.scene, singulars(plural)
    name = _known_spelling(forms, context) if forms and not is_known_name(plural, context) else ""
    is_a_kind = name and (
        called(name, scene.campaign.templates.values()) or fold(name) in Directory(scene).groups
    )
    return name if is_a_kind else ""
