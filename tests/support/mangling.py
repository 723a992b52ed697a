"""Lays stat blocks out again as PDFs and editors do, and says how each was then read."""

import re
from textwrap import wrap

from campaigns.fifth_edition_text import parts_of
from campaigns.importing.fifth_edition.sheets import Converter
from campaigns.importing.notes.sections import blocks_in
from rules import Refusal
from rules.model.records import replace
from rules.packs.shelf import bundled
from tui.words.phrases import say


def wrapped(lines, random):
    width = random.randint(12, 100)
    return [lines[0], *(piece for line in lines[1:] for piece in wrap(line, width, break_long_words=False))]


def hyphenated(lines, random):
    width, hyphen, result = random.randint(20, 90), random.choice("-\u00ad"), lines[:1]
    for line in lines[1:]:
        rest = line
        while cut := re.compile(r"(?<=[a-z]{2})(?=[a-z]{2})").search(rest, width):
            result.append(rest[: cut.start()] + hyphen)
            rest = rest[cut.start() :]
        result.append(rest)
    return result


def glued(lines, random):
    at = random.randrange(1, len(lines))
    return [*lines[: at - 1], lines[at - 1] + random.choice(["", " "]) + lines[at], *lines[at + 1 :]]


def _marked_up(line, random):
    title, stop, rest = line.partition(". ")
    mark = random.choice(["**", "***", "*", "_", "__"])
    return random.choice(
        [
            f"{mark}{title}{stop.strip()}{mark} {rest}",
            f"{mark}{line}{mark}",
            f"{'#' * random.randint(1, 5)} {line}",
            f"> {line}",
            f"- {line}",
            f"\n{line}",
            f"{line}<br>",
        ]
    )


def re_marked(lines, random):
    share = random.choice([0.05, 0.2, 1])
    return [_marked_up(line, random) if random.random() < share else line for line in lines]


def all_marked(lines, random):
    form = random.choice(["> {}", "- {}", "{}\r", "{}\n", "*{}*", "**{}**"])
    return [form.format(line) for line in lines]


def recased(lines, random):
    change, share = random.choice([str.upper, str.lower]), random.choice([0.1, 1])
    return [change(line) if random.random() < share else line for line in lines]


MANGLINGS = (wrapped, hyphenated, glued, re_marked, all_marked, recased)


def read_block(lines):
    """Return the sheet of the one block in some lines, and the report on it. A refusal gives no sheet."""
    converter = Converter({})
    try:
        sheets = [converter.sheet(found.block) for found in blocks_in("\n".join(lines).split("\n"))]
    except Refusal as refusal:
        return None, [say(refusal.message)]
    if len(sheets) != 1:
        return None, [f"{len(sheets)} blocks"]
    return sheets[0], [say(remark) for remark in converter.remarks(bundled("srd51"))]


def _squashed(text):
    return re.sub(r"[\W_]", "", text.lower())


def what_is_played(sheet):
    """Return each thing on a sheet by its name, without the case and the spacing of its texts."""
    things = {
        f"{kind}:{name}": replace(thing, text=_squashed(thing.text))
        for kind, held in (("weapon", sheet.weapons), ("ability", sheet.abilities))
        for name, thing in held.items()
    }
    things |= {f"entry:{part.name}": part.key for part in parts_of(sheet.text) if part.kind == "entry"}
    things |= {f"mark:{name}": True for name in sheet.by_hand}
    rest = replace(sheet, name="", text=(), weapons={}, abilities={}, by_hand=(), notes=())
    return things | {"name": sheet.name.lower(), "notes": _squashed("".join(sheet.notes)), "rest": rest}


def outcome(clean, lines):
    """Return `same`, `reported` or `silent` for mangled lines, given the reading of the clean ones."""
    (before, said_before), (after, said) = clean, read_block(lines)
    if after is None:
        return "reported"
    if what_is_played(after) == what_is_played(before):
        return "same"
    is_named = any(line not in said_before and ("not used" in line or "Missing" in line) for line in said)
    return "reported" if is_named or set(after.by_hand) - set(before.by_hand) else "silent"
