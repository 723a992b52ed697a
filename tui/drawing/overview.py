"""The lines of the overview."""

from collections.abc import Iterator
from itertools import groupby

from campaigns.game import Game
from campaigns.recap import latest_passages
from rules.language.words import in_quotes, quote
from rules.views.unfinished import is_secret
from rules.views.upcoming import upcoming
from tui.drawing.clocks import clock_lines
from tui.drawing.lines import Frame, Line, paragraph, toned
from tui.drawing.pages import items, section
from tui.drawing.panels import expectations
from tui.drawing.sheet import SheetLine
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import say, status, title, tr
from tui.words.recap import in_words
from tui.words.rounds import is_numbered

_LAST_NIGHT_LINES = 5


def overview_page(game: Game, view: View, width: int) -> Iterator[SheetLine]:
    """Yield the overview, beginning with what a GM needs after a week away."""
    yield from section(_("Last played"), items(_last_night(game, width)))
    yield from section(_("Open threads"), _threads(view, width))
    yield from section(_("Coming due"), _coming_due(view, width))
    yield from _as_things_stand(view, width)


def _last_night(game: Game, width: int) -> Frame:
    """Return a few lines with the end of the last session's story, under the names of its scenes."""
    told = [
        (passage.title, text)
        for passage in latest_passages(game.campaign, game.past_steps())
        for sentences in passage.paragraphs
        for text in in_words(sentences, game.campaign)
    ]
    kept: Frame = []
    for count in range(1, len(told) + 1):
        lines = list(_by_scene(told[-count:], width))
        if kept and len(lines) > _LAST_NIGHT_LINES:
            return [[(" …", "dim")], *kept]
        kept = lines
    return kept


def _by_scene(told: list[tuple[str, str]], width: int) -> Iterator[Line]:
    """Yield sentences as a paragraph for each scene. Each comes with its scene's name."""
    for scene, sentences in groupby(told, lambda sentence: sentence[0]):
        text = " ".join(sentence for _scene, sentence in sentences)
        yield from paragraph(f"{scene}: {text}" if scene else text, "", width, (" • ", "dim"))


def _threads(view: View, width: int) -> Iterator[SheetLine]:
    """Yield each open thread with its number. Enter on one begins the command that closes it."""
    for thread in view.campaign.threads:
        text = tr("{text} (secret)", text=thread.text) if is_secret(thread, view.campaign) else thread.text
        lines = paragraph(text, "", width, (f" {thread.number} ", "key"))
        yield from items(lines, f"{words('done')} {in_quotes(thread.text)}")


def _coming_due(view: View, width: int) -> Iterator[SheetLine]:
    """Yield the campaign's timers, the soonest first. Enter on one begins the command that cancels it."""
    for number, timer in upcoming(view.campaign):
        yield from items(paragraph(say(timer), "", width, (" • ", "dim")), f"{words('cancel')} {number}")


def _as_things_stand(view: View, width: int) -> Iterator[SheetLine]:
    """Yield the next turn, notes, clocks, projects, encounters, party and templates."""
    campaign = view.campaign
    yield from section(
        _("Next turn"),
        (item for expectation in expectations(view) for item in items(toned(*expectation, width))),
    )
    for heading, notes in (
        (_("Scene notes"), view.encounter.notes),
        (_("Campaign notes"), campaign.notes),
    ):
        yield from section(heading, (item for note in notes for item in items(paragraph(note, "", width))))
    aloud = (
        item
        for number, text in enumerate(view.encounter.aloud, 1)
        for item in items(paragraph(text, "", width, (f" {number} ", "key")), f"{words('read')} {number}")
    )
    yield from section(_("To read aloud"), aloud)
    clocks = (
        SheetLine(line, f"{words('tick')} {quote(clock.name)} ")
        for clock in view.clocks
        for line in clock_lines([clock], width, 1, for_gm=True)
    )
    yield from section(_("Clocks"), clocks)
    projects = (
        SheetLine([(f" {say(view.progress_of(action))}", "")], f"{words('adjust')} {quote(action.name)} ")
        for action in view.actions.values()
        if action.daily and action.running
    )
    yield from section(_("Projects"), projects)
    ended = (action for action in view.actions.values() if not action.running)
    yield from section(
        _("Ended actions"),
        (SheetLine([(f" {action.name}: {status(action.status)}", "")]) for action in ended),
    )
    encounters = [
        SheetLine(
            [
                (f" {title(encounter.name)}", "bold" if encounter.id == campaign.current else ""),
                (
                    tr(
                        " · turn {turn} · {count:characters}",
                        turn=encounter.turn,
                        count=len(encounter.characters),
                    )
                    if is_numbered(encounter.turn)
                    else " · " + tr("{count:characters}", count=len(encounter.characters)),
                    "dim",
                ),
            ],
            f"{words('switch')} {quote(encounter.name)}",
        )
        for encounter in campaign.encounters.values()
    ]
    encounters += [
        SheetLine(
            [(f" {title(encounter.name)} · {_('ended')}", "dim")],
            f"{words('reopen')} {quote(encounter.name)}",
        )
        for encounter in campaign.ended.values()
    ]
    yield from section(_("Scenes"), encounters)
    for heading, sheets in ((_("Party"), campaign.party), (_("Templates"), campaign.templates)):
        listed = (
            SheetLine(
                [(f" {sheet.name} ", ""), (tr("{sheet:sheet}", sheet=view.summary(sheet)), "dim")],
                f"{words('add')} {quote(sheet.name)} ",
            )
            for sheet in sheets.values()
        )
        yield from section(heading, listed)
