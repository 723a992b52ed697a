"""The display language and its gettext catalogue."""

import gettext
import os
import re
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "es")
DOMAIN = "turnkeeper"
LOCALES = Path(__file__).with_name("locales")

_TO_TYPE = re.compile(r"`([^`]*)`")
_ACCEPTED = re.compile(r"(?:^|,) ?([A-Za-z]+)[A-Za-z0-9-]*(?: ?; ?q=([01](?:\.[0-9]*)?))?")
_QUOTED = {"en": r"“\1”", "es": r"«\1»"}

# The language belongs to whoever is looking, so each task or thread may have its own.
_language = ContextVar("language", default="en")


def locale_language() -> str:
    """As gettext chooses: the first that we have of LANGUAGE's list, and then the locale's."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wanted = (each[:2].lower() for each in (*os.environ.get("LANGUAGE", "").split(":"), locale))
    return next((each for each in wanted if each in LANGUAGES), "en")


def accepted_language(header: str) -> str:
    """The one that a browser's Accept-Language likes best, or nothing."""
    offers = [(float(weight or 1), name.lower()) for name, weight in _ACCEPTED.findall(header)]
    ours = [(weight, name) for weight, name in offers if weight and name in LANGUAGES]
    return max(ours, key=lambda each: each[0], default=(0, ""))[1]


@cache
def _translations(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALES, [language], fallback=language == "en")


def use_language(language: str) -> None:
    """For the current context, and the tasks that it starts from now on."""
    _language.set(language)


def language() -> str:
    return _language.get()


def _(template: str) -> str:
    """Templates put what is to be typed in backticks, which show as the language's quotation marks."""
    text = _translations(language()).gettext(template) if template else ""
    return _TO_TYPE.sub(_QUOTED[language()], text) if "`" in text else text


def ngettext(one: str, several: str, count: int) -> str:
    return _translations(language()).ngettext(one, several, count).format(n=count)
