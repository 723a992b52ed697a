"""Who gets in, what they are sent, and the limits."""

import json
import re
import shutil
import socket
import stat
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import zxingcpp
from PIL import Image

from campaigns import create
from campaigns.seats import SeatFile
from rules import new_campaign
from tests.support.phones import LOOPBACK, Hosted, connect, fetch, paths_of, read_until, request_for
from tests.support.program import turnkeeper, until
from tests.support.screen import Screen
from tests.support.table import play
from tui.drawing.qr import qr_lines
from tui.settings import Settings
from tui.web import addresses, connections, site
from tui.web.addresses import listen
from tui.words.catalogue import accepted_language


@pytest.fixture
def gm(game, path):
    play(game, "add Ana player lore=7; add Beto player sailing=3; note Ana doomed; add Orc; next")
    return Hosted(path)


def test_each_reads_only_their_own_sheet(gm):
    ana, beto, table = (gm.get(each).text for each in ("Ana", "Beto", ""))
    assert ("lore 7" in ana, "sailing 3" in beto) == (True, True)
    assert not any(["sailing" in ana + table, "lore" in beto + table, "doomed" in ana])


def test_codes_are_private_outlast_a_restart_and_follow_a_new_name(gm, game, path):
    before, kept = paths_of(path), SeatFile(path).path
    assert before["Ana"] == gm.path_of("Ana")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    shared = b"".join(each.read_bytes() for each in path.parent.rglob("*") if each.is_file())
    assert not any(each[1:].encode() in shared for each in before.values())
    game.play("rename Ana Anabel")
    assert "Anabel" in Hosted(path).get(before["Ana"][1:].upper()).text


def test_a_new_campaign_under_the_same_name_has_new_links(path):
    before = paths_of(path)
    path.unlink()
    create(path, new_campaign("Another", 1))
    assert paths_of(path) != before


def test_a_seat_comes_and_goes_with_its_player(gm, game, path):
    game.play("add Carla player")
    code = paths_of(path)["Carla"][1:]
    assert gm.get(code).status == 200
    game.play("set Carla npc")
    assert re.fullmatch("Turnkeeper .*This seat is empty.*", gm.get(code).text)
    game.play("undo")
    assert "Carla" in gm.get(code).text


def test_a_link_for_every_network_over_ipv6_takes_ipv4_too(monkeypatch):
    asked = Mock()
    monkeypatch.setattr("socket.create_server", asked)
    monkeypatch.setattr("socket.has_dualstack_ipv6", lambda: True)
    listen("::", 8742)
    assert asked.call_args.kwargs["dualstack_ipv6"]


def test_revoking_cuts_off_at_once_and_leaves_the_others(gm):
    old = gm.path_of("Ana")[1:]
    with gm.follow("Ana") as stream:
        assert "connected" in gm.poll().type("P").row("Ana").replace("not connected", "")
        assert gm.type("r\x1b").get(old).status == 200
        gm.type("r\r")
        assert b"event: revoked" in read_until(stream)
    assert [gm.get(each).status for each in (old, "Ana", "Beto")] == [404, 200, 200]


def test_nothing_listens_until_the_gm_chooses_or_after_they_stop(path, monkeypatch):
    asked, listen = [], addresses.listen
    monkeypatch.setattr(addresses, "listen", lambda host, port: asked.append(host) or listen(LOOPBACK, 0))
    screen = Screen(path).type("P\r\x1b")
    assert asked == []
    port = screen.type("Pm").serving.hosting.server.port
    screen.type("S")
    with pytest.raises(ConnectionRefusedError):
        connect(port)
    screen.type("PwS")
    assert asked == [LOOPBACK, addresses.EVERY_NETWORK]


def test_the_likeliest_address_comes_first(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": ("fe80::1", 0, 2), "wlan0": "192.168.1.9"}
    adapters = [SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert addresses.hosts_of(addresses.EVERY_NETWORK) == ["192.168.1.9", "172.17.0.1"]


def test_a_port_in_use_is_named_or_passed_over():
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Exception, match="another program"):
            addresses.listen(LOOPBACK, port)
        with addresses.listen_near(LOOPBACK, port) as near:
            assert near.getsockname()[1] > port


@pytest.mark.parametrize("address", ["8742", ":8742", "here:port", "127.0.0.1:99999"])
def test_serve_wants_a_host_and_a_port(path, address):
    done = turnkeeper(path, "--serve", address)
    assert (done.returncode, "a host and a port" in done.stderr) == (2, True)


def test_seats_lists_the_links(gm, path):
    assert f"Ana: http://{LOOPBACK}:{gm.port}{gm.path_of('Ana')}" in turnkeeper("seats", path).stdout
    assert list(json.loads(turnkeeper("seats", path, "--json").stdout)) == ["table", "players"]
    SeatFile(path).path.write_text("{")
    assert "Delete it" in turnkeeper("seats", path).stderr


def test_wrong_codes_are_throttled_and_right_ones_never(gm):
    statuses = [gm.get(f"guess{number}").status for number in range(site.FREE_GUESSES + 1)]
    assert statuses == [404] * site.FREE_GUESSES + [429]
    assert gm.get("Ana").status == 200


def test_long_bodies_and_headers_are_refused(gm):
    assert gm.post("Ana", result="1" * site.MOST_BODY_BYTES).status == 413
    assert fetch(gm.port, b"GET / HTTP/1.1\r\nX: " + b"x" * 20_000).status == 400


@pytest.mark.slow
def test_idle_connections_give_way_to_a_player(gm):
    with gm.follow("Ana") as stream:
        idle = [connect(gm.port, b"GET /") for _ in range(connections.MOST_WAITING + 1)]
        assert gm.get("Beto").status == 200
        assert idle[0].recv(1) == b""
        gm.type(":say onward\r").poll()
        assert b"onward" in read_until(stream, b"onward")
    for each in idle:
        each.close()


def test_a_request_that_never_ends_is_cut(gm, monkeypatch):
    monkeypatch.setattr(connections, "LONGEST_WAIT_S", 0.05)
    with connect(gm.port, request_for(gm.path_of("Ana"), {"result": "4"})[:-1]) as slow:
        assert read_until(slow) == b""


def test_past_the_limit_the_seat_with_most_pages_loses_its_oldest(gm, monkeypatch):
    monkeypatch.setattr(connections, "MOST_PAGES", 3)
    streams = [gm.follow(each) for each in ("Beto", "Ana", "Ana", "Ana")]
    assert [gm.poll().hosting.pages_at(each) for each in ("Ana", "Beto")] == [2, 1]
    for each in streams:
        each.close()
    until(lambda: not gm.poll().hosting.connected)


def test_names_stay_text(gm, game):
    play(game, 'rename Ana "<b>A</b>{{7*7}}"; say <script>x</script>')
    page = gm.get("Ana")
    assert "<b>A</b>{{7*7}}" in page.text
    assert b"<b>A" not in page.raw
    assert b"<script>x" not in page.raw


@pytest.mark.parametrize(
    ("header", "language"),
    [("es-AR,es;q=0.9,en;q=0.8", "es"), ("fr, en;q=0.5, ES;q=0.7", "es"), ("es;q=0,en", "en"), ("est,*", "")],
)
def test_the_language_is_the_browsers(header, language):
    assert accepted_language(header) == language


def decoded(cells):
    """Each cell is a letter, and the colours of its ink and its paper."""
    image = Image.new("RGB", (max(map(len, cells)), 2 * len(cells)))
    for y, row in enumerate(cells):
        for x, (letter, ink, paper) in enumerate(row):
            image.putpixel((x, 2 * y), ink if letter in "▀█" else paper)
            image.putpixel((x, 2 * y + 1), ink if letter in "▄█" else paper)
    large = image.resize((6 * image.width, 6 * image.height), Image.NEAREST)
    return [each.text for each in zxingcpp.read_barcodes(large, try_invert=False)]


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["terminal", "dark", "light", "mono"])
@pytest.mark.parametrize(("ink", "paper"), [((220,) * 3, (0,) * 3), ((0,) * 3, (255,) * 3)])
def test_the_drawn_code_decodes_to_its_link(game, path, theme, ink, paper):
    def rgb(colour, usual):
        return tuple(colour.get_truecolor()) if colour and not colour.is_default else usual

    game.play("add Ana player")
    gm = Hosted(path, settings=Settings(theme=theme)).type("P")
    cells = [
        [
            (letter, rgb(style and style.color, ink), rgb(style and style.bgcolor, paper))
            for text, style, _ in row
            for letter in text
        ]
        for row in gm.frame()
    ]
    link = f"http://{LOOPBACK}:{gm.port}{gm.path_of('Ana')}"
    assert (decoded(cells), link in gm.text) == ([link], True)


def test_the_longest_usual_link_has_a_whole_margin_in_80_by_24():
    lines = qr_lines(addresses.link("192.168.100.100", 65535, "x" * 16), 56, 20)
    assert [text.strip() for (text, _), *_ in lines[:2]] == ["", ""]


def test_links_follow_a_file_that_is_renamed_but_not_a_copy_of_it(game, path):
    links = paths_of(play(game, "add Ana player").path)
    copy = shutil.copy(path, path.with_name("copy.toml"))
    assert not set(paths_of(copy).values()) & set(links.values())
    assert paths_of(path.rename(path.with_name("renamed.toml"))) == links


def test_links_outlast_a_file_that_is_renamed_and_renamed_back_while_it_is_served(gm, path):
    links, away = paths_of(path), path.rename(path.with_name("away.toml"))
    assert paths_of(away) == links
    gm.poll()
    assert paths_of(away.rename(path)) == links
