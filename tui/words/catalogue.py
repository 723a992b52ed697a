"""The display language and its gettext catalogue."""

import gettext
import os
from pathlib import Path

LANGUAGES = ("en", "es")
DOMAIN = "turnkeeper"
LOCALES = Path(__file__).with_name("locales")

_language = "en"
_translations = gettext.NullTranslations()


def locale_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return "es" if next(filter(None, settings), "").lower().startswith("es") else "en"


def use_language(language: str) -> None:
    global _language, _translations
    _language = language
    _translations = gettext.translation(DOMAIN, LOCALES, [language], fallback=language == "en")


def language() -> str:
    return _language


def _(template: str) -> str:
    return _translations.gettext(template) if template else ""


def ngettext(one: str, several: str, count: int) -> str:
    return _translations.ngettext(one, several, count).format(n=count)
