"""The page's HTML. Jinja escapes every value, and the policy lets no other script or style run."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules.model.events import Tone
from rules.model.messages import Wording
from rules.views.crowds import cards
from rules.views.players import PlayersView
from tui.web.snapshot import Doubt, OddTotal, Seat, Stage
from tui.words import rolls
from tui.words.catalogue import _, language
from tui.words.phrases import day, names, say, term, tr
from tui.words.rounds import is_numbered

TEMPLATES = Path(__file__).with_name("templates")

_STYLE, _SCRIPT = ((TEMPLATES / name).read_text("utf-8") for name in ("page.css", "page.js"))
_VACANT = Stage(PlayersView(""))
_TONES = {Tone.NOTICE: "warn", Tone.GOOD: "good", Tone.BAD: "bad"}


def _policy_hash(text: str) -> str:
    """Return the hash by which the content security policy allows this inline script or style."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


POLICY = (
    f"default-src 'none'; style-src {_policy_hash(_STYLE)}; script-src {_policy_hash(_SCRIPT)}; "
    "img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

_templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {
    "is_numbered": is_numbered,
    "_": _,
    "tr": tr,
    "say": say,
    "term": term,
    "names": names,
    "day": day,
    "language": language,
    "described": rolls.described,
    "tones": _TONES,
    "style": _STYLE,
    "script": _SCRIPT,
}


def scene(seat: Seat) -> str:
    """Return the HTML of the parts of a seat's page that change.

    Each has an id, by which the script swaps it in.
    """
    stage = seat.stage or _VACANT
    template = _templates.get_template("scene.html")
    return template.render(
        view=stage.view, cards=cards(stage.view.people), log=stage.log, passage=say(stage.passage), seat=seat
    )


def whole(seat: Seat, drawn: str, problem: Wording, doubt: Doubt | OddTotal | None) -> str:
    """Return a seat's whole page round its `drawn` scene, with any problem or doubt about an answer."""
    campaign = (seat.stage or _VACANT).view.campaign
    return _templates.get_template("page.html").render(
        campaign=campaign, seat=seat, scene=drawn, problem=say(problem), doubt=doubt
    )


def notice(template: str) -> str:
    """Return a page that holds only one translated sentence, which is all that a stranger gets."""
    return _templates.get_template("notice.html").render(text=_(template))
