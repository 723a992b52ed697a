"""The story in a log, in sentences: who did what, the close calls, and who fell, fled or was revealed."""

from collections.abc import Callable, Container, Iterable
from itertools import groupby, takewhile
from typing import Any

from msgspec import Struct

from rules.model.messages import N_, Message
from rules.model.pack import Pack
from rules.model.terms import FALL, FLED, SUFFOCATION, SURRENDERED
from rules.views.log import LogLine

Paragraph = list[Message]

_NEARLY_DOWN = 3  # hit points
_HEAVY_SHARE = 3  # harm is heavy once it has taken one part in so many of what someone had
_MOST_TRIES = 4  # of one player's rolls, in a paragraph
# Events are named by their codes, which never change.
_APART = ("said", "logged", "session")
_AS_THEY_ARE = (
    *("clock-filled", "clock-seen-filled", "earned", "track-full", "track-overdone", "character-renamed"),
    *("deed", "ability-done-for"),
)
_ENDINGS = {
    "succeeded": N_("{who:together} {who:succeeds/succeed} at “{action}”."),
    "failed": N_("{who:together} {who:fails/fail} at “{action}”."),
    "drawn": N_("“{action}” ends in a draw between {who:together}."),
}
_FALLS = N_("{who:together} {who:takes/take} a fall.")
_BEFALLS = {
    "revealed": N_("{who:together} {who:is/are} revealed."),
    "rested-short": N_("{who:together} {who:takes/take} a short rest."),
    "rested-long": N_("{who:together} {who:takes/take} a long rest."),
    "fell": _FALLS,
    "fell-metres": _FALLS,
    "fell-feet": _FALLS,
}
_FIGHT = N_("{who:together} {who:fights/fight} {foes:together}.")
_ATTACK = N_("{who:together} {who:attacks/attack} {foes:together}.")
_GOES_DOWN = N_("{who:together} {who:goes/go} down{kind:cause}.")
_DOWN_AGAIN = N_("{who:together} {who:goes/go} down again{kind:cause}.")
_AND_GETS_UP = {
    _GOES_DOWN: N_("{who:together} goes down{kind:cause}, but gets back up."),
    _DOWN_AGAIN: N_("{who:together} goes down again{kind:cause}, but gets back up."),
}
_DAYS = N_("{count:days} {count:passes/pass}.")
_BADLY_HURT = N_("{who:together} {who:is/are} badly hurt{kind:cause}.")
_SUFFERS = N_("{who:together} {who:suffers/suffer} {condition:term}, at level {level}.")
_EASES = N_("For {who:together}, {condition:term} eases to level {level}.")
_PASSES = N_("{who:together} {who:passes/pass} a test of {trait:term}.")
_FAILS = N_("{who:together} {who:fails/fail} a test of {trait:term}.")
_GRADED = N_("{who:together} {who:tries/try} {trait:term}: {degree:both}.")
_TRIES = (_PASSES, _FAILS, _GRADED)
_AT_A_CLOCK = N_("{who:together} {who:tries/try} {trait:term}: {degree:both} ({clock}, {filled} of {size}).")


class _Sentence(Struct):
    """A sentence in the making. Its `who` grows, as the same thing befalls others."""

    template: str
    values: dict[str, Any]
    who: list[str] = []
    step: int = 0  # the one in which it was begun


class Teller:
    """Turns the lines of a log into a few paragraphs of story.

    It is given the stretches of one night in order, as an action may begin in one and end in another.
    """

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._members: dict[str, dict[str, None]] = {}  # by action
        self._short_of_air: set[str] = set()
        self._drafts: list[list[_Sentence]] = []
        self._sentences: list[_Sentence] = []
        self._fight: _Sentence | None = None
        self._blows: dict[tuple[str, str], None] = {}  # who has attacked whom in that fight
        self._risen: set[str] = set()  # who has been down in this stretch, and got up
        self._step = 0
        self._cause: dict[str, tuple[str, str]] = {}  # by victim, in this step: who hurt them, and how
        self._harm: dict[tuple[str, str], tuple[int, int]] = {}  # by victim and hazard: had, and lost
        self._user = ""  # of an ability, in this step
        self._use: LogLine | None = None  # what tells of that
        self._trait = ""  # the last that was rolled in this step
        self._purpose = ""  # of a roll that nobody makes, in this step
        self._filled = ("", "")  # who has filled a track in this step, and which
        self._levels: dict[tuple[str, str], int] = {}  # by bearer and condition, as last told
        self._readers: dict[str, Callable[[LogLine], None]] = {
            code: read
            for codes, read in (
                ("started project-started adjusted advanced advanced-by-degree", self._note_members),
                ("succeeded failed drawn", self._tell_ending),
                ("finished", self._tell_finish),
                ("won", self._tell_win),
                ("struck swung-wide turned-aside", self._note_blow),
                ("ability-used ability-done", self._note_ability),
                ("hurt", self._note_damage),
                ("down died overkilled suffocated", self._tell_down_or_dead),
                ("risen revived", self._tell_rising),
                ("condition", self._tell_giving_up),
                ("sent", self._tell_parting),
                ("condition-level condition-lowered", self._tell_harm),
                ("condition-ended", self._tell_recovery),
                ("track-moved track-seen-moved", self._tell_overflow),
                ("exposed", self._tell_hazard),
                ("strangled breath-failed breath-lost breathes", self._tell_breath),
                ("effect-rolled effect-counted", self._tell_near_death),
                ("days-passed days-passed-unseen", self._tell_days),
                ("thread-closed thread-closed-seen", self._tell_thread_closed),
                ("timer-owed", self._tell_debt),
                ("beat beat-by joint best-of", self._tell_shared_roll),
                ("rolled rolled-percent graded vied", self._tell_roll),
                ("clock-ticked clock-seen-ticked", self._tell_tick),
                ("pool-for pool-means", self._tell_loose_roll),
            )
            for code in codes.split()
        }

    def tell(self, lines: Iterable[LogLine]) -> list[Paragraph]:
        """Return the paragraphs for a stretch of play in one encounter, given its lines in order."""
        self._drafts, self._fight, self._harm = [], None, {}
        self._blows, self._risen = {}, set()
        for number, step in groupby(lines, lambda line: line.step):
            self._step, self._cause, self._filled = number, {}, ("", "")
            self._user = self._purpose = self._trait = ""
            for line in step:
                self._read(line)
        self._close_paragraph()
        return [paragraph for paragraph in map(self._as_paragraph, self._drafts) if paragraph]

    def _read(self, line: LogLine) -> None:
        """Take one line of the log into the story, if its kind of event belongs there."""
        code, values = line.event.code, line.event.values
        if code in _APART:
            self._close_paragraph()
            self._add("{told}", told=line.message)
            self._close_paragraph()
        elif code in _AS_THEY_ARE:
            if code == "track-full":
                self._filled = values["who"], values["track"][0]
            self._add("{told}", told=line.message)
        elif code == "exploded":
            self._add(N_("There is an explosion."))
        elif code in _BEFALLS:
            self._add_or_join(_BEFALLS[code], values["who"])
        elif code in self._readers:
            self._readers[code](line)

    def _close_paragraph(self) -> None:
        """Set the sentences so far aside as a paragraph, and begin another."""
        self._drafts.append(self._sentences)
        self._sentences = []

    def _as_paragraph(self, sentences: list[_Sentence]) -> Paragraph:
        """Return sentences as messages. Where there was a fight, single rolls are left out."""
        kept = (sentence for sentence in sentences if not (self._fight and sentence.template in _TRIES))
        told = (part for one in kept for part in (self._by_who_struck(one) if one is self._fight else [one]))
        return [Message(sentence.template, **sentence.values | {"who": sentence.who}) for sentence in told]

    def _by_who_struck(self, fight: _Sentence) -> list[_Sentence]:
        """Return the sentences for a fight, in which each is said to fight only those they struck at.

        A blow from the other side is told only if it was never returned.
        """
        targets: dict[str, list[str]] = {name: [] for name in fight.who}
        for who, target in self._blows:
            if who in fight.who or (target, who) not in self._blows or target not in fight.who:
                targets.setdefault(who, []).append(target)
        alike: dict[tuple[str, frozenset[str]], _Sentence] = {}
        for who, foes in targets.items():
            template = _FIGHT if who in fight.who else _ATTACK
            if foes:
                alike.setdefault((template, frozenset(foes)), _Sentence(template, {"foes": foes})).who.append(
                    who
                )
        return list(alike.values())

    def _add(self, template: str, who: Iterable[str] = (), **values: Any) -> _Sentence:
        """Add a sentence to the open paragraph and return it, so that it can still grow."""
        self._sentences.append(sentence := _Sentence(template, values, list(who), self._step))
        return sentence

    def _add_or_join(self, template: str, who: str | list[str], **values: Any) -> None:
        """Say that something befalls these characters, in an earlier sentence if one says the same.

        They get a new sentence if more has been said of them since that one. Rolls are joined only if they
        were made in one step, or they would read as made together.
        """
        for name in [who] if isinstance(who, str) else who:
            for sentence in reversed(self._sentences):
                may_join = template not in _TRIES or sentence.step == self._step
                if may_join and (sentence.template, sentence.values) == (template, values):
                    if name not in sentence.who:
                        sentence.who.append(name)
                    break
                if name in sentence.who:
                    self._add(template, [name], **values)
                    break
            else:
                self._add(template, [name], **values)

    def _take_back(self, templates: Container[str], who: str) -> None:
        """Take someone out of the last sentence about them if it is of these kinds, as a better follows."""
        last = next((told for told in reversed(self._sentences) if who in told.who), None)
        if last and last.template in templates:
            last.who.remove(who)
            self._sentences[:] = [told for told in self._sentences if told is not last or last.who]

    def _note_members(self, line: LogLine) -> None:
        """Remember who takes part in an action, for the sentence that tells how it ends."""
        who, action = line.event.values["who"], line.event.values["action"]
        if line.event.code.endswith("started"):
            self._members[action] = {}
        self._members.setdefault(action, {}).update(dict.fromkeys([who] if isinstance(who, str) else who))

    def _tell_ending(self, line: LogLine) -> None:
        """Tell that an action succeeded, failed or was drawn, in place of who finished it one by one."""
        action = line.event.values["action"]
        self._sentences[:] = [
            sentence for sentence in self._sentences if sentence.values.get("finished") != action
        ]
        if who := self._members.pop(action, {}) | dict.fromkeys(line.event.values.get("members", ())):
            self._add(_ENDINGS[line.event.code], who, action=action)
        else:
            self._add("{told}", told=line.message)

    def _tell_finish(self, line: LogLine) -> None:
        """Tell that someone has finished their own part in an action."""
        self._note_members(line)
        values = line.event.values
        self._add_or_join(
            N_("{who:together} {who:finishes/finish} “{finished}”."), values["who"], finished=values["action"]
        )

    def _tell_win(self, line: LogLine) -> None:
        """Tell who won a race or contest, and against whom."""
        who, action = line.event.values["who"], line.event.values["action"]
        if rivals := [member for member in self._members.pop(action, {}) if member != who]:
            self._add(N_("{by} wins “{action}” against {who:together}."), rivals, by=who, action=action)
        else:
            self._add("{told}", told=line.message)

    def _note_blow(self, line: LogLine) -> None:
        """Put an attacker and their target on opposite sides in the sentence that tells of the fight.

        The attacker is remembered, in case the target falls in this step.
        """
        who, target = line.event.values["who"], line.event.values["target"]
        self._cause[target] = who, ""
        self._blows[who, target] = None
        self._fight = self._fight or self._add(_FIGHT, foes=[])
        ours, theirs = self._fight.who, self._fight.values["foes"]
        is_theirs = (
            who in theirs
            or target in ours
            or (_is_of_an_npc(line) and who not in ours and target not in theirs)
        )
        own_side, other_side = (theirs, ours) if is_theirs else (ours, theirs)
        for name, side in ((who, own_side), (target, other_side)):
            if name not in ours and name not in theirs:
                side.append(name)

    def _note_ability(self, line: LogLine) -> None:
        """Remember who uses an ability, in case someone falls to it in this step.

        One that only pays for an option of a roll, as a push does, leaves that roll to be told.
        """
        values = line.event.values
        if not any(option.uses == values["ability"][0] for option in self._pack.options.values()):
            self._user, self._use = values["who"], line

    def _note_damage(self, line: LogLine) -> None:
        """Remember who hurt someone and how, and tell of it if it leaves a player nearly down."""
        values, who = line.event.values, line.event.values["who"]
        attacker, _kind = self._cause.get(who, ("", ""))
        self._cause[who] = (attacker or self._user, values["kind"])
        if values["kind"] and not (attacker or self._user or _is_of_an_npc(line)):
            self._tell_heavy_harm(who, values["kind"], values["before"], values["hp"])
        if not _is_of_an_npc(line) and 0 < values["hp"] <= _NEARLY_DOWN < values["before"]:
            self._add(
                N_("{who:together} is left with only {hp} {hp:hit point/hit points}."), [who], hp=values["hp"]
            )

    def _tell_heavy_harm(self, who: str, kind: str, before: int, hp: int) -> None:
        """Tell that a hazard has hurt a player badly, once its harm in this stretch has added up to that."""
        had, lost = self._harm.get((who, kind), (before, 0))
        self._harm[who, kind] = had, lost + before - hp
        if hp and _HEAVY_SHARE * lost < had <= _HEAVY_SHARE * (lost + before - hp):
            if kind == FALL.en:
                self._take_back([_FALLS], who)
            last = self._sentences[-1] if self._sentences else None
            if last and (last.template, last.values) == (_BADLY_HURT, {"kind": kind}):
                last.who.append(who)
            else:  # an earlier sentence would put the harm before its cause
                self._add(_BADLY_HURT, [who], kind=kind)

    def _tell_debt(self, line: LogLine) -> None:
        """Tell who could not pay what a timer asked, once however often it asked."""
        values = line.event.values
        self._add_or_join(line.event.kind.template, values["who"], command=values["command"])

    def _tell_thread_closed(self, line: LogLine) -> None:
        """Tell that a thread has been closed."""
        is_secret = line.event.code == "thread-closed"
        template = N_("Settled, in secret: {text}.") if is_secret else N_("Settled: {text}.")
        self._add(template, text=line.event.values["text"].rstrip("."))

    def _tell_down_or_dead(self, line: LogLine) -> None:
        """Tell that someone goes down or dies, and at whose hands or from what."""
        who, is_death = line.event.values["who"], line.event.code != "down"
        by, kind = ("", SUFFOCATION.en) if line.event.code == "suffocated" else self._cause.get(who, ("", ""))
        self._short_of_air.discard(who)
        if by and by != who:
            self._add_or_join(
                N_("{by} kills {who:together}.") if is_death else N_("{by} fells {who:together}."), who, by=by
            )
        elif is_death:  # a player's is never told in one breath with the NPCs'
            self._add_or_join(
                N_("{who:together} {who:dies/die}{kind:cause}."), who, kind=kind, npc=_is_of_an_npc(line)
            )
        else:
            self._add_or_join(_DOWN_AGAIN if who in self._risen else _GOES_DOWN, who, kind=kind)

    def _tell_rising(self, line: LogLine) -> None:
        """Tell that someone is back up, in the last sentence if that says that they alone went down."""
        who, last = line.event.values["who"], self._sentences[-1] if self._sentences else None
        self._risen.add(who)
        if last and last.who == [who] and last.template in _AND_GETS_UP:
            last.template = _AND_GETS_UP[last.template]
        else:
            self._add_or_join(N_("{who:together} {who:is/are} back up."), who)

    def _tell_giving_up(self, line: LogLine) -> None:
        """Tell that someone flees or surrenders, if that is the condition that they have gained."""
        who, condition = line.event.values["who"], line.event.values["condition"]
        if condition in FLED.spellings:
            self._add_or_join(N_("{who:together} {who:flees/flee}."), who)
        elif SURRENDERED.matches(condition):
            self._add_or_join(N_("{who:together} {who:surrenders/surrender}."), who)

    def _tell_parting(self, line: LogLine) -> None:
        """Tell who leaves the others for another scene."""
        values = line.event.values
        self._add_or_join(
            N_("{who:together} {who:goes/go} off to {encounter:title}."),
            values["who"],
            encounter=values["encounter"],
        )

    def _tell_harm(self, line: LogLine) -> None:
        """Tell of a player's condition that has a level, in a game where that is how they are hurt."""
        values = line.event.values
        if not (self._pack.health or _is_of_an_npc(line)):
            key, level = (values["who"], values["condition"]), values["level"]
            has_eased = line.event.code == "condition-lowered" or level < self._levels.get(key, 0)
            self._levels[key] = level
            template = _EASES if has_eased else _SUFFERS
            self._add_or_join(template, values["who"], condition=values["condition"], level=level)

    def _tell_recovery(self, line: LogLine) -> None:
        """Tell that a player is rid of a condition that has levels, in a game where that is their harm."""
        who, condition = line.event.values["who"], line.event.values["condition"]
        self._levels.pop((who, condition), None)
        if not (self._pack.health or _is_of_an_npc(line)) and self._pack.condition(condition).levels:
            self._add_or_join(
                N_("{who:together} {who:is/are} rid of {condition:term}."), who, condition=condition
            )

    def _tell_overflow(self, line: LogLine) -> None:
        """Tell of a track that rose just after another of its owner's filled, as trauma does after stress."""
        values = line.event.values
        who, filled = self._filled
        if who == values["who"] and filled != values["track"][0] and values["now"] > values["before"]:
            self._add(
                N_("{by} takes {track:both} ({now})."),
                by=values["who"],
                track=values["track"],
                now=values["now"],
            )
        rule = self._pack.tracks.get(values["track"][0])
        if rule and rule.fills and values["now"] == values["most"]:  # the players' log has no `track-full`
            self._filled = values["who"], values["track"][0]

    def _tell_hazard(self, line: LogLine) -> None:
        """Tell that someone is caught in a hazard."""
        values = line.event.values
        self._add_or_join(
            N_("{who:together} {who:is/are} caught in {kind:term}."), values["who"], kind=values["kind"]
        )

    def _tell_breath(self, line: LogLine) -> None:
        """Tell that someone is strangled, runs out of air, nearly suffocates or breathes again."""
        code, values, who = line.event.code, line.event.values, line.event.values["who"]
        if code == "strangled":
            self._short_of_air.add(who)
            self._add_or_join(N_("{by} strangles {who:together}."), who, by=values["strangler"])
        elif code == "breathes" and who in self._short_of_air:
            self._short_of_air.discard(who)
            self._add_or_join(N_("{who:together} {who:breathes/breathe} again."), who)
        elif code != "breathes" and values.get("fatal", 0) - values.get("failures", 0) == 1:
            self._short_of_air.add(who)
            self._add_or_join(N_("{who:together} {who:is/are} one failure away from suffocating."), who)
        elif code == "breath-failed" and who not in self._short_of_air:
            self._short_of_air.add(who)
            self._add_or_join(N_("{who:together} {who:runs/run} out of air."), who)

    def _tell_near_death(self, line: LogLine) -> None:
        """Tell that someone is one failure short on a count that kills, as death saves do."""
        values = line.event.values
        rule = self._pack.effects.get(self._pack.english(values["effect"][0]))
        deadly = " ".join(str(ending.when) for ending in rule.ends.values() if ending.dies) if rule else ""
        for (name, _spanish), count in values.get("counters", ()):
            if rule and name in deadly and count == rule.counters.get(name, 0) - 1:
                self._add_or_join(
                    N_("{who:together} {who:is/are} one failure away from death."), values["who"]
                )

    def _tell_days(self, line: LogLine) -> None:
        """Tell that days pass, adding them to the last sentence if that says so too."""
        last = self._sentences[-1] if self._sentences else None
        days = last if last and last.template == _DAYS else self._add(_DAYS, count=0)
        days.values["count"] += line.event.values["count"]

    def _tell_shared_roll(self, line: LogLine) -> None:
        """Tell how an opposed roll, or a roll made together, came out."""
        code, values = line.event.code, line.event.values
        if code.startswith("beat"):
            for name in (values["who"], values["rival"]):
                self._take_back(_TRIES, name)
            self._add_or_join(
                N_("{by} gets the better of {who:together}."), values["rival"], by=values["who"]
            )
            return
        own_rolls = self._tries_of_the_step()
        self._sentences[:] = [told for told in self._sentences if told not in own_rolls]
        if code == "best-of" and self._trait:
            template = N_("{who:together} try {trait:term} together: {degree:both}.")
            self._add(template, values["who"], trait=self._trait, degree=values["degree"])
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

    def _tell_roll(self, line: LogLine) -> None:
        """Tell how a player's roll came out, unless this paragraph has enough of theirs."""
        values, who = line.event.values, line.event.values["who"]
        tries = sum(told.template in _TRIES and who in told.who for told in self._sentences)
        self._trait = values["trait"]
        if _is_of_an_npc(line):
            return
        if self._user and self._use and not self._pack.health:
            self._tell_use(self._use, line)
        elif tries >= _MOST_TRIES:
            return
        elif "degree" in values:
            self._add_or_join(_GRADED, who, trait=values["trait"], degree=values["degree"])
        elif "success" in values:
            self._add_or_join(_PASSES if values["success"] else _FAILS, who, trait=values["trait"])

    def _tell_use(self, use: LogLine, roll: LogLine) -> None:
        """Tell of an ability for which a roll is made, and how that came out unless its die is an amount."""
        deed, values = use.event.values.get("text"), roll.event.values
        if not (deed and "degree" in values):
            self._add("{told}", told=use.message)
            return
        self._add(
            "{by} {text:both} ({trait:term}: {degree:both})."
            if values["who"] == self._user
            else N_("{by} {text:both} ({who:together} rolls {trait:term}: {degree:both})."),
            [values["who"]],
            by=self._user,
            text=deed,
            trait=values["trait"],
            degree=values["degree"],
        )

    def _tries_of_the_step(self) -> list[_Sentence]:
        """Return the sentences that tell of the single rolls of this step."""
        latest = takewhile(lambda told: told.step == self._step, reversed(self._sentences))
        return [told for told in latest if told.template in _TRIES]

    def _tell_tick(self, line: LogLine) -> None:
        """Add the clock that a roll has ticked to the sentence that tells of the roll."""
        tries = self._tries_of_the_step()
        if len(tries) == 1 and tries[0].template == _GRADED:
            tries[0].template = _AT_A_CLOCK
            tries[0].values |= {name: line.event.values[name] for name in ("clock", "filled", "size")}

    def _tell_loose_roll(self, line: LogLine) -> None:
        """Tell what comes of one of the game's rolls that nobody makes, and what it was for."""
        values = line.event.values
        if line.event.code == "pool-for":
            self._purpose = values["text"]
        elif self._purpose:
            self._add(N_("The {roll:both} roll ({purpose}): {text:both}"), purpose=self._purpose, **values)
        else:
            self._add(N_("The {roll:both} roll: {text:both}"), **values)


def _is_of_an_npc(line: LogLine) -> bool:
    """Return whether a line is about an NPC. The players' lines say so only by leaving out the numbers."""
    return line.event.npc or line.hides_numbers
