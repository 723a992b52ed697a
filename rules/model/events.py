"""What happened, as data that the history can store and either language can tell."""

from enum import IntEnum
from typing import Any

from msgspec import Struct

from rules.model.messages import Message


class Tone(IntEnum):
    """How much an event matters, which sets its colour and its sign in the log."""

    QUIET = 0  # said once, and left out of the log
    ROUTINE = 1
    NOTICE = 2
    GOOD = 3
    BAD = 4


class Event(Struct, frozen=True, array_like=True):
    """One thing that happened: the code of its kind, and the values that fill the kind's wording."""

    code: str
    values: dict[str, Any]
    about: tuple[str, ...] = ()  # the characters whom it would give away
    hidden: tuple[str, ...] = ()  # those of them who were hidden at the time
    npc: bool = False

    @property
    def kind(self) -> "EventKind":
        """The kind of event that its code stands for."""
        return EVENT_KINDS[self.code]

    @property
    def is_seen_play(self) -> bool:
        """Whether it shows the players that the encounter is being played."""
        return self.kind.plays and not self.hidden

    @property
    def is_remark(self) -> bool:
        """Whether it is only a warning to the GM."""
        return isinstance(self.kind, Remark)

    @property
    def message(self) -> Message:
        """The event in words, with the faces of its dice if it holds them. Only the GM is told those."""
        if "faces" in self.values:
            return Message("{told} [{faces:working}]", told=self._bare, faces=self.values["faces"])
        return self.outcome

    @property
    def outcome(self) -> Message:
        """The event in words, without the faces of its dice, but with an attack's total if it holds one."""
        if "aim" in self.values:
            return Message("{told} [{faces:working}]", told=self._bare, faces=self.values["aim"])
        return self._bare

    @property
    def _bare(self) -> Message:
        """The event in words, with nothing of its rolls."""
        kind, values = self.kind, self.values
        if kind.if_harmless and not values["sum"]:
            return Message(kind.if_harmless, **values)
        has_stayed = kind.if_hp_stays and values["before"] == values["hp"]
        return Message(kind.if_hp_stays if has_stayed else kind.template, **values)


class EventKind:
    """A kind of event: its code, its wordings and who is told of it. Making one registers it.

    Codes and value names are stored in histories, so they never change; the wording may.

    Players are told only the `public` kinds, and of an NPC only the wording `without_numbers`, if any.
    `brief` is the wording for a preview, and `crowd` for the same thing happening to many. An event
    carries the values that its wordings name, and those that it `also` declares.
    """

    def __init__(
        self,
        code: str,
        template: str,
        tone: Tone = Tone.ROUTINE,
        *,
        public: bool = False,
        without_numbers: str = "",
        brief: str = "",
        crowd: str = "",
        if_hp_stays: str = "",
        if_harmless: str = "",
        is_partly_private: bool = False,
        stops: bool = False,
        plays: bool = False,
        each: bool = False,
        restates: bool = False,
        for_its_owner: bool = False,
        also: tuple[str, ...] = (),
    ) -> None:
        self.code = code
        self.template = template
        self.tone = tone
        self.public = public or bool(without_numbers)
        self.without_numbers = without_numbers or template
        self.brief = brief or template
        self.crowd = crowd
        self.if_hp_stays = if_hp_stays  # in place of `16 → 16`
        self.if_harmless = if_harmless  # for a blow with no `sum` of damage
        self.is_partly_private = is_partly_private  # the table is told it without numbers, even of a player
        self.stops = stops  # whether `until` stops here
        self.plays = plays  # whether it shows that the encounter is being played, not prepared
        self.each = each  # it is true of each in `who` alone, so the hidden among them can be left out
        self.restates = restates  # it says no more than the command that caused it
        self.for_its_owner = for_its_owner  # a player's own page tells it, after a roll of theirs
        self.also = also
        if EVENT_KINDS.setdefault(code, self) is not self:
            raise ValueError(f"two kinds of event are called {code}")


class Remark(EventKind):
    """A kind of event that warns the GM alone: the command went through, but may not be what they meant."""

    def __init__(self, code: str, template: str, tone: Tone = Tone.NOTICE) -> None:
        super().__init__(code, template, tone)

    def __call__(self, **values: Any) -> Event:
        """Return an event of this kind with these values."""
        return Event(self.code, values)


EVENT_KINDS: dict[str, EventKind] = {}
