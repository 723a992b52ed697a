"""The codes in the players' links. They are kept in the GM's own data folder, as a campaign may be shared."""

import os
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct

from campaigns import disk
from campaigns.access import Access
from campaigns.files import data_folder
from campaigns.folder import digest
from rules.model.messages import Message, Refusal
from rules.model.records import replace

TABLE = ""  # the seat that only watches

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # five bits each, and none that looks like another
_CODE_LENGTH = 16
_PATIENCE_S = 5
_MOST_REVOKED = 50


class Seats(Struct, frozen=True):
    """The secret code in each seat's link for one campaign, and where the links were last served."""

    game: str = ""  # the campaign's id, or a new one under the same name would let the old table in
    codes: dict[str, str] = {}  # by seat
    resting: dict[str, str] = {}  # of seats that nobody has just now, as an undo may bring them back
    revoked: tuple[str, ...] = ()  # the latest codes, so that a page that was offline can be told
    host: str = ""  # where it was last served
    port: int = 0
    file: bytes = b""  # the campaign's path, by which a move is told from a copy


def _new_code() -> str:
    """Return a random code for a link, which cannot be guessed."""
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def _read(path: Path) -> Seats:
    """Return the seats in a file, or none if it is missing. Refuses a damaged file."""
    try:
        return msgspec.json.decode(disk.read_limited(path), type=Seats)
    except FileNotFoundError:
        return Seats()
    except msgspec.DecodeError:
        raise Refusal("{file} is damaged. Delete it, and everyone gets a new link.", file=path) from None


class SeatFile:
    """The file that holds one campaign's seats. A change raises `Refusal` if it cannot be saved."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = os.fsencode(os.path.realpath(campaign))
        self.path = data_folder() / "seats" / f"{digest(self._campaign)}.json"

    def signature(self) -> tuple[int, ...]:
        """Return numbers that change whenever the file does."""
        return disk.signature(self.path)

    def seat(self, game: str, players: Iterable[str]) -> Seats:
        """Make sure that the table and each of these players has a code, and return the seats.

        Any other seat's code is put to rest.
        """

        def with_codes(seats: Seats) -> Seats:
            """Return the seats with a code for the table and each player, keeping those that they had."""
            if game and seats.game != game and (moved := self._take_from_before_a_move(game)):
                seats = replace(moved, host=seats.host or moved.host, port=seats.port or moved.port)
            known = (seats.resting | seats.codes) if seats.game in ("", game) else {}
            codes = {seat: known.get(seat) or _new_code() for seat in (TABLE, *players)}
            resting = {seat: code for seat, code in known.items() if seat not in codes}
            return replace(seats, game=game, codes=codes, resting=resting, file=self._campaign)

        if not os.path.lexists(self._campaign):  # or new codes would wait here for it to be moved back
            raise Refusal(
                "Cannot read {file}: {cause}.",
                file=os.fsdecode(self._campaign),
                cause=Message("it is not there"),
            )
        return self._update(with_codes)

    def _take_from_before_a_move(self, game: str) -> Seats | None:
        """Take over the seat file of a campaign that has moved here, and return its seats, or None.

        The file is renamed. A copy of a campaign gets links of its own.
        """
        for path in self.path.parent.glob("*.json"):
            with suppress(Refusal):
                seats = _read(path)
                if seats.game == game and seats.file and not os.path.lexists(seats.file):
                    path.replace(self.path)
                    return seats
        return None

    def revoke(self, seat: str) -> Seats:
        """Give a seat a new code, so that its old link stops working, and return the seats."""

        def with_new_code(seats: Seats) -> Seats:
            """Return the seats with this one's code replaced, and the old code listed as revoked."""
            old_code = seats.codes.get(seat)
            revoked = (*seats.revoked, old_code) if old_code else seats.revoked
            return replace(seats, codes=seats.codes | {seat: _new_code()}, revoked=revoked[-_MOST_REVOKED:])

        return self._update(with_new_code)

    def served_at(self, host: str, port: int) -> Seats:
        """Record the address at which the links are being served, and return the seats."""
        return self._update(lambda seats: replace(seats, host=host, port=port))

    def _update(self, how: Callable[[Seats], Seats]) -> Seats:
        """Read the seats under a lock, change them with `how`, save them if they differ, and return them."""
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_name("lock"), _PATIENCE_S, mode=0o600):
                before = _read(self.path)
                if (after := how(before)) != before:
                    private = Access.private(self.path.parent)
                    disk.replace(
                        self.path, msgspec.json.encode(after), self.path.with_suffix(".tmp"), private
                    )
                return after
        except OSError as error:
            raise Refusal(
                "Cannot keep the players' links in {file}: {cause}.", file=self.path, cause=disk.cause(error)
            ) from None
