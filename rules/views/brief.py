"""The story in a log, in sentences: who did what, the close calls, and who fell, fled or was revealed."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from msgspec import Struct

from rules.model.messages import N_, Message
from rules.model.pack import Pack
from rules.model.terms import FLED, SUFFOCATION
from rules.views.log import LogLine

Paragraph = list[Message]

_NEARLY_DOWN = 3  # hit points
_MOST_TRIES = 4  # of one player's rolls, in a paragraph
# Events are named by their codes, which never change.
_APART = ("said", "logged", "session")
_AS_THEY_ARE = ("clock-filled", "clock-seen-filled", "earned", "track-full", "character-renamed")
_ENDINGS = {
    "succeeded": N_("{who:together} {who:succeeds/succeed} at “{action}”."),
    "failed": N_("{who:together} {who:fails/fail} at “{action}”."),
    "drawn": N_("“{action}” ends in a draw between {who:together}."),
}
_BEFALLS = {
    "risen": N_("{who:together} {who:is/are} back up."),
    "revived": N_("{who:together} {who:is/are} back up."),
    "revealed": N_("{who:together} {who:is/are} revealed."),
    "rested-short": N_("{who:together} {who:takes/take} a short rest."),
    "rested-long": N_("{who:together} {who:takes/take} a long rest."),
    "fell": N_("{who:together} {who:takes/take} a fall."),
    "fell-metres": N_("{who:together} {who:takes/take} a fall."),
    "fell-feet": N_("{who:together} {who:takes/take} a fall."),
}
_FIGHT = N_("{who:together} {who:fights/fight} {foes:together}.")
_DAYS = N_("{count:days} {count:passes/pass}.")
_USES = N_("{by} uses {abilities:all}.")
_TRIES = N_("{by} rolls {tries:all}.")


class _Sentence(Struct):
    """Its `who` grows, as the same thing befalls others."""

    template: str
    values: dict[str, Any]
    who: list[str] = []


class Teller:
    """It is given the stretches of one night in order, as an action may begin in one and end in another."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._members: dict[str, dict[str, None]] = {}  # by action
        self._short_of_air: set[str] = set()
        self._drafts: list[list[_Sentence]] = []
        self._sentences: list[_Sentence] = []
        self._fight: _Sentence | None = None
        self._cause: dict[str, tuple[str, str]] = {}  # by victim, in this step: who hurt them, and how
        self._user = ""  # of an ability, in this step
        self._filled = ""  # whose track is full, in this step
        self._readers: dict[str, Callable[[LogLine], None]] = {
            code: read
            for codes, read in (
                ("started project-started adjusted advanced advanced-by-degree", self._takes_part),
                ("succeeded failed drawn", self._ends),
                ("finished", self._finishes),
                ("won", self._wins),
                ("struck swung-wide turned-aside", self._strikes),
                ("ability-used", self._uses),
                ("hurt", self._is_hurt),
                ("down died overkilled suffocated", self._drops),
                ("condition", self._flees),
                ("track-moved", self._pays_for_it),
                ("exposed", self._is_caught),
                ("strangled breath-failed breath-lost breathes", self._breathes),
                ("effect-rolled effect-counted", self._lingers),
                ("days-passed days-passed-unseen", self._days_pass),
                ("beat beat-by joint best-of", self._contests),
                ("rolled rolled-percent graded", self._tries),
            )
            for code in codes.split()
        }

    def tell(self, lines: Iterable[LogLine]) -> list[Paragraph]:
        """Of one stretch in one encounter, in the order in which it happened."""
        self._drafts, self._fight = [], None
        for _step, step in groupby(lines, lambda line: line.step):
            self._cause, self._user, self._filled = {}, "", ""
            for line in step:
                self._read(line)
        self._close_paragraph()
        return [each for each in map(self._worded, self._drafts) if each]

    def _read(self, line: LogLine) -> None:
        code, values = line.event.code, line.event.values
        if code in _APART:
            self._close_paragraph()
            self._add("{told}", told=line.message)
            self._close_paragraph()
        elif code in _AS_THEY_ARE:
            self._filled = values["who"] if code == "track-full" else self._filled
            self._add("{told}", told=line.message)
        elif code == "exploded":
            self._add(N_("There is an explosion."))
        elif code in _BEFALLS:
            self._befalls(_BEFALLS[code], values["who"])
        elif code in self._readers:
            self._readers[code](line)

    def _close_paragraph(self) -> None:
        self._drafts.append(self._sentences)
        self._sentences = []

    def _worded(self, sentences: list[_Sentence]) -> Paragraph:
        """In a fight, single rolls are no part of the story."""
        kept = (each for each in sentences if not (self._fight and each.template == _TRIES))
        return [Message(each.template, **each.values | {"who": each.who}) for each in kept]

    def _add(self, template: str, who: Iterable[str] = (), **values: Any) -> _Sentence:
        self._sentences.append(sentence := _Sentence(template, values, list(who)))
        return sentence

    def _befalls(self, template: str, who: str | list[str], **values: Any) -> None:
        """It joins an earlier sentence that says the same, unless more has been said of them since."""
        for name in [who] if isinstance(who, str) else who:
            for each in reversed(self._sentences):
                if (each.template, each.values) == (template, values):
                    each.who += [] if name in each.who else [name]
                    break
                if name in each.who:
                    self._add(template, [name], **values)
                    break
            else:
                self._add(template, [name], **values)

    def _own(self, template: str, by: str, **empty: Any) -> _Sentence:
        """The one sentence of this paragraph that lists such things of theirs."""
        found = (each for each in self._sentences if each.template == template and each.values["by"] == by)
        return next(found, None) or self._add(template, by=by, **empty)

    def _takes_part(self, line: LogLine) -> None:
        who, action = line.event.values["who"], line.event.values["action"]
        if line.event.code.endswith("started"):
            self._members[action] = {}
        self._members.setdefault(action, {}).update(dict.fromkeys([who] if isinstance(who, str) else who))

    def _ends(self, line: LogLine) -> None:
        action = line.event.values["action"]
        self._sentences[:] = [each for each in self._sentences if each.values.get("finished") != action]
        if who := self._members.pop(action, {}) | dict.fromkeys(line.event.values.get("members", ())):
            self._add(_ENDINGS[line.event.code], who, action=action)
        else:
            self._add("{told}", told=line.message)

    def _finishes(self, line: LogLine) -> None:
        self._takes_part(line)
        values = line.event.values
        self._befalls(
            N_("{who:together} {who:finishes/finish} “{finished}”."), values["who"], finished=values["action"]
        )

    def _wins(self, line: LogLine) -> None:
        who, action = line.event.values["who"], line.event.values["action"]
        if rivals := [each for each in self._members.pop(action, {}) if each != who]:
            self._add(N_("{by} wins “{action}” against {who:together}."), rivals, by=who, action=action)
        else:
            self._add("{told}", told=line.message)

    def _strikes(self, line: LogLine) -> None:
        who, target = line.event.values["who"], line.event.values["target"]
        self._cause[target] = who, ""
        self._fight = self._fight or self._add(_FIGHT, foes=[])
        ours, theirs = self._fight.who, self._fight.values["foes"]
        is_theirs = (
            who in theirs
            or target in ours
            or (_is_of_an_npc(line) and who not in ours and target not in theirs)
        )
        for name, side in zip((who, target), (theirs, ours) if is_theirs else (ours, theirs), strict=True):
            side += [] if name in (*ours, *theirs) else [name]

    def _uses(self, line: LogLine) -> None:
        self._user, ability = line.event.values["who"], line.event.values["ability"]
        used = self._own(_USES, self._user, abilities=[], named=[]).values
        if ability not in used["named"]:
            used["named"].append(ability)
            used["abilities"].append(Message("{text:both}", text=ability))

    def _is_hurt(self, line: LogLine) -> None:
        values, who = line.event.values, line.event.values["who"]
        self._cause[who] = self._cause.get(who, ("", ""))[0] or self._user, values["kind"]
        if not _is_of_an_npc(line) and 0 < values["hp"] <= _NEARLY_DOWN < values["before"]:
            self._add(
                N_("{who:together} is left with only {hp} {hp:hit point/hit points}."), [who], hp=values["hp"]
            )

    def _drops(self, line: LogLine) -> None:
        who, is_death = line.event.values["who"], line.event.code != "down"
        by, kind = ("", SUFFOCATION.en) if line.event.code == "suffocated" else self._cause.get(who, ("", ""))
        self._short_of_air.discard(who)
        if by and by != who:
            self._befalls(
                N_("{by} kills {who:together}.") if is_death else N_("{by} fells {who:together}."), who, by=by
            )
        elif is_death:  # a player's is never told in one breath with the NPCs'
            self._befalls(
                N_("{who:together} {who:dies/die}{kind:from}."), who, kind=kind, npc=_is_of_an_npc(line)
            )
        else:
            self._befalls(N_("{who:together} {who:goes/go} down{kind:from}."), who, kind=kind)

    def _flees(self, line: LogLine) -> None:
        if line.event.values["condition"] in FLED.spellings:
            self._befalls(N_("{who:together} {who:flees/flee}."), line.event.values["who"])

    def _pays_for_it(self, line: LogLine) -> None:
        """Another track that a full one has just marked, as stress does trauma."""
        values = line.event.values
        if self._filled == values["who"] and values["now"] > values["before"]:
            self._add(
                N_("{by} takes {track:both} ({now})."),
                by=values["who"],
                track=values["track"],
                now=values["now"],
            )

    def _is_caught(self, line: LogLine) -> None:
        values = line.event.values
        self._befalls(
            N_("{who:together} {who:is/are} caught in {kind:term}."), values["who"], kind=values["kind"]
        )

    def _breathes(self, line: LogLine) -> None:
        code, values, who = line.event.code, line.event.values, line.event.values["who"]
        if code == "strangled":
            self._short_of_air.add(who)
            self._befalls(N_("{by} strangles {who:together}."), who, by=values["strangler"])
        elif code == "breathes" and who in self._short_of_air:
            self._short_of_air.discard(who)
            self._befalls(N_("{who:together} {who:breathes/breathe} again."), who)
        elif code != "breathes" and values.get("fatal", 0) - values.get("failures", 0) == 1:
            self._short_of_air.add(who)
            self._befalls(N_("{who:together} {who:is/are} one failure away from suffocating."), who)
        elif code == "breath-failed" and who not in self._short_of_air:
            self._short_of_air.add(who)
            self._befalls(N_("{who:together} {who:runs/run} out of air."), who)

    def _lingers(self, line: LogLine) -> None:
        """On a count that kills, as death saves do."""
        values = line.event.values
        rule = self._pack.effects.get(self._pack.english(values["effect"][0]))
        deadly = " ".join(str(each.when) for each in rule.ends.values() if each.dies) if rule else ""
        for (name, _spanish), count in values.get("counters", ()):
            if rule and name in deadly and count == rule.counters.get(name, 0) - 1:
                self._befalls(N_("{who:together} {who:is/are} one failure away from death."), values["who"])

    def _days_pass(self, line: LogLine) -> None:
        last = self._sentences[-1] if self._sentences else None
        days = last if last and last.template == _DAYS else self._add(_DAYS, count=0)
        days.values["count"] += line.event.values["count"]

    def _contests(self, line: LogLine) -> None:
        code, values = line.event.code, line.event.values
        if code.startswith("beat"):
            self._befalls(N_("{by} gets the better of {who:together}."), values["rival"], by=values["who"])
        elif code == "best-of":
            self._add(
                N_("{who:together} work together: {degree:both}."), values["who"], degree=values["degree"]
            )
        else:
            self._add(
                N_("{who:together} work together: {success:verdict}."),
                values["who"],
                success=values["success"],
            )

    def _tries(self, line: LogLine) -> None:
        values = line.event.values
        if (
            not _is_of_an_npc(line)
            and len(tries := self._own(_TRIES, values["who"], tries=[]).values["tries"]) < _MOST_TRIES
        ):
            went = (
                N_("{trait:term} ({degree:both})")
                if "degree" in values
                else N_("{trait:term} ({success:verdict})")
            )
            tries.append(Message(went, **values))


def _is_of_an_npc(line: LogLine) -> bool:
    """The players' lines say so only by leaving out the numbers."""
    return line.event.npc or line.hides_numbers
