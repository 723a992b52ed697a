"""The page's HTML. Jinja escapes every value, and the policy lets no other script or style run."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules.model.events import Tone
from tui.web.snapshot import Seat, Snapshot
from tui.words import rolls
from tui.words.catalogue import _, language
from tui.words.phrases import day, names, say, term, tr

TEMPLATES = Path(__file__).with_name("templates")

_STYLE, _SCRIPT = ((TEMPLATES / name).read_text("utf-8") for name in ("page.css", "page.js"))
_TONES = {Tone.NOTICE: "warn", Tone.GOOD: "good", Tone.BAD: "bad"}


def _allowed(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


POLICY = (
    f"default-src 'none'; style-src {_allowed(_STYLE)}; script-src {_allowed(_SCRIPT)}; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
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


def scene(snapshot: Snapshot, seat: Seat) -> str:
    """The parts that change. Each has an id, by which the script swaps it in."""
    return _templates.get_template("scene.html").render(view=snapshot.view, log=snapshot.log, seat=seat)


def whole(snapshot: Snapshot, seat: Seat, drawn: str, problem: str) -> str:
    page = _templates.get_template("page.html")
    return page.render(campaign=snapshot.view.campaign, seat=seat, scene=drawn, problem=_(problem))


def notice(template: str) -> str:
    """All that a stranger gets."""
    return _templates.get_template("notice.html").render(text=_(template))
