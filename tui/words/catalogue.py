"""The display language and its gettext catalogue."""

import gettext
import os
import re
from pathlib import Path

LANGUAGES = ("en", "es")
DOMAIN = "turnkeeper"
LOCALES = Path(__file__).with_name("locales")

_TO_TYPE = re.compile(r"`([^`]*)`")
_QUOTED = {"en": r"“\1”", "es": r"«\1»"}

_language = "en"
_translations = gettext.NullTranslations()


def locale_language() -> str:
    """As gettext chooses: the first that we have of LANGUAGE's list, and then the locale's."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wanted = (each[:2].lower() for each in (*os.environ.get("LANGUAGE", "").split(":"), locale))
    return next((each for each in wanted if each in LANGUAGES), "en")


def use_language(language: str) -> None:
    global _language, _translations
    _language = language
    _translations = gettext.translation(DOMAIN, LOCALES, [language], fallback=language == "en")


def language() -> str:
    return _language


def _(template: str) -> str:
    """Templates put what is to be typed in backticks, which show as the language's quotation marks."""
    text = _translations.gettext(template) if template else ""
    return _TO_TYPE.sub(_QUOTED[_language], text) if "`" in text else text


def ngettext(one: str, several: str, count: int) -> str:
    return _translations.ngettext(one, several, count).format(n=count)
