"""The display language and its gettext catalogue."""

import gettext
import os
import re
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from tui.words.rounds import in_the_games_words

LANGUAGES = ("en", "es")
DOMAIN = "turnkeeper"
LOCALES = Path(__file__).with_name("locales")

_TO_TYPE = re.compile(r"`([^`]*)`")
_ACCEPTED = re.compile(r"(?:^|,) ?([A-Za-z]+)[A-Za-z0-9-]*(?: ?; ?q=([01](?:\.[0-9]*)?))?")
_QUOTED = {"en": r"“\1”", "es": r"«\1»"}

# The language belongs to whoever is looking, so each task or thread may have its own.
_language = ContextVar("language", default="en")


def locale_language() -> str:
    """Return the language that the environment asks for: from LANGUAGE, the locale, or English."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wanted = (name[:2].lower() for name in (*os.environ.get("LANGUAGE", "").split(":"), locale))
    return next((code for code in wanted if code in LANGUAGES), "en")


def accepted_language(header: str) -> str:
    """Return which of our languages a browser's Accept-Language likes best, or nothing."""
    offers = [(float(weight or 1), name.lower()) for name, weight in _ACCEPTED.findall(header)]
    ours = [(weight, name) for weight, name in offers if weight and name in LANGUAGES]
    return max(ours, key=lambda offer: offer[0], default=(0, ""))[1]


@cache
def _translations(language: str) -> gettext.NullTranslations:
    """Return the gettext catalogue of a language."""
    return gettext.translation(DOMAIN, LOCALES, [language], fallback=language == "en")


def use_language(language: str) -> None:
    """Set the display language for the current context, and the tasks that it starts from now on."""
    _language.set(language)


def language() -> str:
    """Return the display language of the current context."""
    return _language.get()


def _(template: str) -> str:
    """Return a template in the display language, with its backticks as that language's quotation marks."""
    text = _translations(language()).gettext(template) if template else ""
    text = in_the_games_words(template, text, language())
    return _TO_TYPE.sub(_QUOTED[language()], text) if "`" in text else text


def ngettext(one: str, several: str, count: int) -> str:
    """Return the singular or plural wording for a count in the display language, with `{n}` filled in."""
    text = _translations(language()).ngettext(one, several, count)
    return in_the_games_words(one, text, language()).format(n=count)
