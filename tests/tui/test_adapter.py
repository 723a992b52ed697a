"""The Textual app, the painter and the throttle."""

from random import Random

import pyte
from hypothesis import given

from campaigns import load
from tests.support.commands import seeds
from tests.support.screen import Screen
from tui.drawing.lines import fill
from tui.terminal.app import TurnkeeperApp
from tui.terminal.driver import InputReader
from tui.terminal.painter import Painter
from tui.terminal.throttle import Throttle

CODES = {"": "\x1b[m", "bad": "\x1b[0;31m", "cursor": "\x1b[0;7m"}


async def test_the_app_routes_keys_and_draws_through_the_line_api(path):
    app = TurnkeeperApp(Screen(path).stack)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("a", *"Orc", "enter", "space")
        await pilot.resize_terminal(50, 16)
        lines = app.screen.render_lines(app.screen.size.region)
    assert [line.cell_length for line in lines] == [50] * 16
    assert "Turn 1 " in lines[0].text
    assert list(load(path).encounter.characters) == ["Orc"]


@given(seeds)
def test_painting_changes_leaves_the_terminal_showing_the_frame(seed):
    random, terminal, painter = Random(seed), pyte.Screen(30, 4), Painter(CODES)
    stream, pieces = pyte.Stream(terminal), ["a", "bc", " ", "       ", "■·", "龍", "é", "🐉"]
    stream.feed("\x1b[?7l")
    painter.assume(fill([], 30, 4))
    for _ in range(12):
        spans = [
            [(random.choice(pieces), random.choice(list(CODES))) for _ in range(random.randrange(12))]
            for _ in range(4)
        ]
        frame = fill(spans, 30, 4)
        stream.feed(painter.paint(frame))
        for y, line in enumerate(frame):
            shown = [
                (cell.data, cell.fg == "red" and cell.data != " ", cell.reverse)
                for x in range(30)
                if (cell := terminal.buffer[y][x]).data
            ]
            assert shown == [
                (each, style == "bad" and each != " ", style == "cursor")
                for text, style in line
                for each in text
            ]
        assert painter.paint(frame) == ""


def test_only_the_changed_cell_is_sent():
    painter = Painter(CODES)
    painter.assume([[("Guard 1    hit points 20   fire", "")]])
    assert painter.paint([[("Guard 1    hit points 10   fire", "")]]) == "\x1b[1;23H1"


def test_frames_wait_for_a_slow_link_but_not_for_a_terminal_that_has_answered():
    throttle = Throttle()
    assert throttle.wait(10) == 0
    throttle.sent(8500)
    assert (throttle.wait(10), throttle.wait(10.5)) == (1, 0.5)
    assert (throttle.should_ask(), throttle.should_ask()) == (True, False)
    throttle.answered()
    assert throttle.wait(10.5) == 0


def test_input_reads_the_same_wherever_the_link_splits_it():
    data = "é\x1bb\x1b\r\x1b[A\x1b[200~u\x1bq\r\x1b[201~\x1b\x1b".encode()
    for cut in range(len(data)):
        reader = InputReader()
        read = [*reader.feed(data[:cut]), *reader.feed(data[cut:]), *reader.pause()]
        keys = [getattr(each, "key", None) or each.text for each in read]
        assert keys == ["é", "escape", "b", "escape", "enter", "up", "u\x1bq\r", "escape", "escape"]
