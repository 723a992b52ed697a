"""The user's own small TOML file: the theme, ASCII drawing, and remapped keys."""

import os
import re
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from platformdirs import user_config_path

from campaigns import disk
from rules.language.verb import Key
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.shape import at, checked_table
from rules.model.text import closest
from rules.model.toml import parse_toml
from tui.keys import KEYS
from tui.words.catalogue import _

# Ctrl+C cancels; Ctrl+H, I, J and M are Backspace, Tab and Enter to a terminal.
_NAMED_KEY = re.compile(
    r"space|enter|tab|shift\+tab|left|right|insert|delete|f[1-9]|f1[0-2]|ctrl\+[abd-gkln-z]"
)


class Settings(Struct, frozen=True):
    """The user's settings. `keys` gives the name of a key for the id of each action that is remapped."""

    theme: Literal["terminal", "dark", "light", "mono"] = "terminal"
    ascii: bool = False
    keys: dict[str, str] = {}

    def key(self, key: Key) -> str:
        """Return the name of the key to press for an action of the board.

        It is empty if the user has given the action's default key to something else.
        """
        return self.keys.get(key.id, "" if key.default in self.keys.values() else key.default)

    def notices(self) -> list[Message]:
        """Return a warning for each action that the remapping has left with no key."""
        return [
            Message(
                'Your settings use {name}, so "{label:said}" has no key. Give it one as `{id}` under [keys].',
                name=key.default,
                label=key.label,
                id=key.id,
            )
            for key in KEYS
            if not self.key(key)
        ]

    def label(self, key: Key) -> str:
        """Return an action's key as the screen writes it, such as `Space` or `Ctrl+Z`."""
        name = self.key(key)
        translated = {"space": _("Space"), "enter": _("Enter")}
        if name in translated:
            return translated[name]
        return name.title() if len(name) > 1 else name


def settings_path() -> Path:
    """Return where the user's settings file is kept, whether or not it exists."""
    return user_config_path("turnkeeper", appauthor=False) / "config.toml"


def load_settings(path: Path) -> Settings:
    """Read and check the settings file, or return the defaults if there is none.

    `NO_COLOR` in the environment overrides the theme.
    """
    settings = Settings()
    if path.exists():
        with disk.reading(path):
            settings = msgspec.convert(checked_table(parse_toml(disk.read_limited(path)), Settings), Settings)
            keys = {id.lower(): _key_name(name) for id, name in settings.keys.items()}
            settings = replace(settings, keys=keys)
            _check_keys(settings)
    return replace(settings, theme="mono") if os.environ.get("NO_COLOR") else settings


def _key_name(name: str) -> str:
    """Return a key's name as the router spells it. Only a single character keeps its case."""
    if name == " ":
        return "space"
    return name if len(name) == 1 else name.lower()


def _check_keys(settings: Settings) -> None:
    """Refuse remapped keys that name no action, that cannot be used, or that are given twice."""
    ids = [key.id for key in KEYS]
    for id, name in settings.keys.items():
        if id not in ids:
            raise at(("keys", id), Refusal("there is no such key. Try {keys:any}.", keys=closest(id, ids)))
        if name.isdigit() or not (len(name) == 1 or _NAMED_KEY.fullmatch(name)):
            raise at(
                ("keys", id), Refusal('give a letter or sign, or a name such as "space", "f2" or "ctrl+n".')
            )
        if others := [other for other, taken in settings.keys.items() if other != id and taken == name]:
            raise at(
                ("keys", id),
                Refusal("{name} is also the key for {other}. Remap that too.", name=name, other=others[0]),
            )
