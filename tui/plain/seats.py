"""The players' links, printed."""

from collections.abc import Iterator
from pathlib import Path

from campaigns.files import read
from campaigns.seats import TABLE, SeatFile
from rules.views.seat import players_of
from tui.plain.run import print_json
from tui.web.addresses import hosts_of, link
from tui.words.catalogue import _
from tui.words.phrases import tr


def print_seats(path: Path, *, as_json: bool) -> None:
    """Print each player's link and the table's. Anyone who has no link yet is given one."""
    document = read(path)
    players = players_of(document.campaign)
    seats = SeatFile(path).seat(document.id, players)
    codes = {player.name: seats.codes[seat] for seat, player in players.items()}
    if as_json:
        print_json(
            {"table": f"/{seats.codes[TABLE]}", "players": {name: f"/{code}" for name, code in codes.items()}}
        )
    else:
        print(
            *_link_lines([*codes.items(), (_("The table"), seats.codes[TABLE])], seats.host, seats.port),
            sep="\n",
        )


def _link_lines(codes: list[tuple[str, str]], host: str, port: int) -> Iterator[str]:
    """Yield a line with each seat's link. If the pages were never served, it has only the link's path."""
    likeliest = hosts_of(host)[0]
    for name, code in codes:
        yield tr("{name}: {link}", name=name, link=link(likeliest, port, code) if host else f"/{code}")
    if not host:
        yield _("Each goes after the address. To serve them, press P on the live screen.")
