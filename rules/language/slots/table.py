"""Every slot, by the name that a pattern gives it."""

from functools import partial

from rules.language.durations import SECONDS
from rules.language.new_words import is_known
from rules.language.numbers import is_modifier, is_numeric, looks_like_amount
from rules.language.references import CLOCK, RUNNING_ACTION, SCENE
from rules.language.sayings import verbs_said_by
from rules.language.singulars import ordinals_as_copies
from rules.language.slots import clocks, dice, fiction, names, scenes, sheets, times, verbs
from rules.language.slots.slot import (
    Match,
    Slot,
    a_few_words,
    after_sign,
    all_the_rest,
    an_opening,
    naming,
    no_bare_number,
    or_before_a_comma,
    respelling,
    shaped,
    some_text,
    taken_by,
    text_of,
    word_if,
)
from rules.language.slots.things import THING_SLOTS
from rules.language.verb import Context
from rules.language.words import Words, in_quotes
from rules.model import terms

_POINTS = "|".join(word for word in (*terms.HIT_POINTS.spellings, "dmg") if " " not in word)


SLOTS: dict[str, Slot] = {
    "rest": all_the_rest,
    "opening": an_opening,
    "no-bare-number": no_bare_number,
    "quoted": lambda words, context: iter([(len(words), in_quotes(text_of(words, len(words))))]),
    "text": some_text,
    "some": a_few_words,
    "word": word_if(
        lambda words, context: not (is_numeric(words.peek()) or verbs_said_by(words.peek().raw, context))
    ),
    "strange-word": word_if(
        lambda words, context: (
            bool(matches("word", words, context)) and not context.phrasebook.has_word(words.peek().raw)
        )
    ),
    "bare-noun": word_if(
        lambda words, context: words.peek().raw.isalpha() and not matches("one", words, context)
    ),
    "kind": word_if(lambda words, context: is_known("kind", words.peek().raw, context)),
    "one": names.one_name,
    "called": names.in_plain_words,
    "strange-name": clocks.a_strange_name,
    "who": names.several_names,
    "who-and-comma": names.who_and_comma,
    "halved-damage": dice.halved_damage,
    "fallen": names.names_up_to_a_comma,
    "ordinals-as-copies": ordinals_as_copies,
    "people": names.people,
    "some-people": names.some_people,
    "stash": names.the_stash,
    "holder": names.a_holder,
    "tally": names.a_tally,
    **THING_SLOTS,
    "hidden": names.hidden_people,
    "one-hidden": names.one_hidden,
    "armoured": names.armoured_people,
    "task": scenes.a_task,
    "without-air": names.without_air,
    "rest-of-a-group": names.rest_of_a_group,
    "actor": names.an_actor,
    "players": names.some_players,
    "npcs": names.some_npcs,
    "slot-level": dice.slot_level,
    "biter": partial(names.biter, holds_a_bite=True),
    "no-biter": partial(names.biter, holds_a_bite=False),
    "fighter": names.dual_fighter,
    "two-armed": partial(names.dual_fighter, holds_two=True),
    "not-two-armed": partial(names.dual_fighter, holds_two=False),
    "lying": names.lying,
    "no-numbers": sheets.without_numbers,
    "clock": or_before_a_comma(naming(CLOCK)),
    "place": names.a_place,
    "encounter": naming(SCENE),
    "action": naming(RUNNING_ACTION),
    "number": word_if(lambda words, context: is_numeric(words.peek()) and not is_modifier(words.peek())),
    "amount": word_if(lambda words, context: looks_like_amount(words.peek())),
    "signed": word_if(lambda words, context: is_modifier(words.peek())),
    "minus": after_sign("-", str.isdigit),
    "plus": after_sign("+", str.isdigit),
    "gained": after_sign("+", str.isalpha),
    "lost": after_sign("-", str.isalpha),
    "turns": times.length_in_turns,
    "length": times.length_in(terms.TURNS, SECONDS, terms.DAYS),
    "rounds": times.length_in(terms.TURNS),
    "time": times.length_in(SECONDS),
    "days": times.length_in(terms.DAYS),
    "turns-until": times.turns_until,
    "next-among-turns": times.next_among_turns,
    "option": or_before_a_comma(dice.an_option),
    "weapon": sheets.held_weapon,
    "side": sheets.a_side,
    "own-verb": verbs.own_verb,
    "scene": partial(scenes.a_scene, exists=True),
    "new-scene": partial(scenes.a_scene, exists=False),
    "numbered-scene": scenes.numbered_scene,
    "whole-scene": scenes.whole_scene,
    "other-scene": scenes.other_scene,
    "others-without-air": scenes.others_without_air,
    "air-for-all": scenes.air_for_all,
    "their-scene": scenes.their_scene,
    "new-place": scenes.new_place,
    "newcomer": sheets.a_newcomer,
    "sheet": sheets.a_sheet,
    "dice": shaped(r"[0-9]*d[0-9%]\S*"),
    "heading": clocks.a_heading,
    "free-heading": clocks.free_heading,
    "clock-elsewhere": clocks.clock_elsewhere,
    "clock-to-fill": clocks.clock_to_fill,
    "fiction": fiction.a_rolls_fiction,
    "fiction-with-clock": fiction.fiction_with_a_clock,
    "segments": clocks.so_many_segments,
    "part-of": shaped(r"[0-9]{1,2}/[0-9]{1,2}"),
    "clock-size": clocks.clock_size,
    "times": clocks.so_many_times,
    "pool": dice.a_pool,
    "faces": dice.some_faces,
    "condition": word_if(sheets.is_condition),
    "borne": sheets.borne_condition,
    "participle": or_before_a_comma(word_if(sheets.is_participle)),
    "inflicted": sheets.inflicted,
    "shaken-off": sheets.shaken_off,
    "track": word_if(partial(sheets.is_track, None)),
    "filling": word_if(partial(sheets.is_track, True)),
    "draining": word_if(partial(sheets.is_track, False)),
    "trait": word_if(sheets.is_trait),
    "trait-as-verb": or_before_a_comma(sheets.trait_as_verb),
    "usual-trait": or_before_a_comma(sheets.usual_trait),
    "owner": names.an_owner,
    "lowered-condition": sheets.lowered_condition,
    "healed-condition": sheets.healed_condition,
    "score": word_if(sheets.is_score),
    "unfilled-score": word_if(
        lambda words, context: sheets.is_score(words, context) and not sheets.is_track(True, words, context)
    ),
    "setting": word_if(sheets.is_setting),
    "hp": sheets.hit_points,
    "verb": verbs.a_verb,
    "verb-start": verbs.verb_start,
    "only-verb-start": partial(verbs.lone_verb_start, is_shared=False),
    "shared-verb-start": partial(verbs.lone_verb_start, is_shared=True),
    "before-a-verb": verbs.before_a_verb,
    "subject": verbs.a_subject,
    "preamble": verbs.preamble,
    "verb-of-subject": verbs.verb_of_subject,
    "verb-lacking-names": verbs.verb_lacking_names,
    "no-command": verbs.no_command,
    "prose": verbs.prose,
    "pc": word_if(lambda words, context: words.peek().raw == "pc"),  # `Office PC` is a name
    "points-spaced": respelling(rf"\b([0-9]+)({_POINTS})\b", r"\1 \2"),  # 5hp
    # `goblins 3 and 4`: the start of a group's name will do, so the plural's ending is simply dropped
    "members-of-a-plural": respelling(r"\b([^\W\d]{3,}?)(?:ves|es|s) ([0-9]+ (?:and|y) [0-9]+)\b", r"\1 \2"),
    "copies-turned-round": respelling(r" ([0-9]+)x\b", r" x\1"),  # 3x
}


def matches(slot: str, words: Words, context: Context) -> list[Match]:
    """Return each way in which the slot of this name takes the next words."""
    return taken_by(SLOTS[slot], words, context)
