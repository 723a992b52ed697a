"""The name of someone who is being added, with the count that may come before it."""

from rules.language.directory import Directory, singulars
from rules.language.durations import count_in
from rules.language.names import ALL_A_NAME, Name, Span, refuse_list
from rules.language.references import called
from rules.language.verb import Context
from rules.language.words import Words, in_quotes, quote
from rules.model import terms
from rules.model.identity import Sort
from rules.model.messages import Refusal, unclear
from rules.model.terms import Term
from rules.model.text import fold, has_word, split_number

ALIKE = Term("alike", "iguales", "igual")
_MORE, _ANOTHER = Term("more", "más"), Term("another", "otro", "otra")
_HIGHEST_USUAL = 9


class CharacterName(Name):
    """A character's name. `Guard 2` is ordinary, `Ogre 59` draws a remark, and `Ana, Beto` is refused."""

    may_name: tuple[Sort, ...] = ("templates",)

    def doubt(self, name: str, context: Context) -> None:
        """Remark on a number in a name, unless it is a small one after a single word, as in `Guard 2`."""
        *first, last = name.split()
        unusual = last.isdecimal() and first and (len(first) > 1 or int(last) > _HIGHEST_USUAL)
        if unusual or any(word.isdigit() for word in first):
            context.remarks.append(ALL_A_NAME(name=name))

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a name with a comma in it, which may be a list of names."""
        if "," in name:
            refuse_list(name, span)


class Newcomer(CharacterName):
    """The name in `add`. A count before it, and the name of a group that is here, are shorthands."""

    may_name = ("party", "templates")
    copies_what_it_names = True

    def take(self, words: Words, context: Context) -> str:
        """Take and return the name to add, noting a count before it or a group to join as a shorthand."""
        if words.peek().quoted or context.by_id:
            return super().take(words, context)
        start, count = words.position, self._take_count(words, context)
        name = super().take(words, context)
        if count:
            first, _, last = name.rpartition(" ")
            name = _one_of(first if first and _MORE.matches(last) else name, context)
            copies = f"{quote(name)} x{count}"
            is_alike = _is_known(name, context) and _can_be_alike(name, words, context)
            context.point_out("count-first", words, start, f"{copies} {ALIKE.en}" if is_alike else copies)
            _refuse_count(words, start, copies)
        group = Directory(context.scene).groups.get(fold(name), [])
        if len(group) > 1 and _can_be_alike(name, words, context):
            context.point_out("group-to-join", words, start, quote(name))
        return name

    def spell(self, value: str, context: Context) -> str:
        """Return the name as it is typed, in quotes if it could be taken for an absent party member."""
        is_doubtful = not context.by_id and _absent_member_meant(value, context)
        return in_quotes(value) if is_doubtful else super().spell(value, context)

    def _take_count(self, words: Words, context: Context) -> int | None:
        """Take a count that comes before the name, as in `2 more goblins`, if there is one."""
        if len(words) < 2 or self.ends(words.after(1), context):
            return None
        first, rest = words.peek().raw, words.after(1)
        rest.pop_term(_MORE)
        name = Name().take(rest, Context(context.scene, verb=context.verb)) if rest else ""
        count = _count_before(first, name, context)
        if count:
            words.pop()
            words.pop_term(_MORE)
        return count

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a name that has a comma, starts with a count or may mean an absent party member."""
        super().check(name, span, context)
        first, _, rest = name.partition(" ")
        if first.isdecimal() and rest:
            raise unclear(span.as_line(in_quotes(name)), span.as_line(f"{quote(rest)} x{first}"))
        if member := _absent_member_meant(name, context):
            raise unclear(span.as_line(in_quotes(name)), span.as_line(quote(member)))


def _absent_member_meant(name: str, context: Context) -> str:
    """Return the one member of the party, not in this scene, of whose name a new name is a word, or ""."""
    scene = context.scene
    here = {character.party for character in scene.cast.values()}
    away = [member for member in scene.campaign.party.values() if member.id not in here]
    meant = [member.name for member in away if has_word(member.name, name)]
    return meant[0] if len(meant) == 1 and not (called(name, away) or _is_known(name, context)) else ""


def _can_be_alike(name: str, rest: Words, context: Context) -> bool:
    """Whether `alike` can be added: the name has no template, and the rest of the line does not say it."""
    is_said = any(ALIKE.matches(word.key or word.raw) for word in rest.ahead(len(rest)))
    return not (is_said or called(name, context.scene.campaign.templates.values()))


def _count_before(word: str, name: str, context: Context) -> int | None:
    """Return the count that a word gives, or None if it may start the name, as in `7 of Nine`."""
    if not name or terms.SMALL_WORDS.matches(name.split()[0]):
        return None
    is_known, figures = _is_known(_one_of(name, context), context), word.rstrip("x×")
    if figures.isdecimal():
        return count_in(figures) if is_known or singulars(name) or name.islower() or figures != word else None
    count = 1 if _ANOTHER.matches(word) else count_in(word)
    return count if word.islower() and (is_known or (count != 1 and singulars(name))) else None


def _refuse_count(words: Words, start: int, meant: str) -> None:
    """Refuse a count before a name, and offer it after the name or as part of it."""
    typed = words.line[start : words.position].strip()
    raise Refusal(
        "A count goes after the name. Write {lines:commands}.",
        lines=[words.with_instead(start, text) for text in (meant, in_quotes(typed))],
    )


def _is_known(name: str, context: Context) -> bool:
    """Whether a group, a template or an NPC here has this name."""
    scene = context.scene
    sheets = (
        *scene.campaign.templates.values(),
        *(character for character in scene.cast.values() if not character.player),
    )
    return Directory(scene).is_group(name) or bool(called(name, sheets))


def _one_of(plural: str, context: Context) -> str:
    """Return the known name of which a word is the plural, as `Goblin` for `goblins`, or else the word."""
    scene, wanted = context.scene, {fold(plural), *singulars(plural)}
    known = [template.name for template in scene.campaign.templates.values()]
    known += [character.name for character in scene.cast.values() if not character.player]
    known += [split_number(group[0].name)[0] for group in Directory(scene).groups.values()]
    return next((spelling for spelling in known if fold(spelling) in wanted), plural)
