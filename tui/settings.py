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
    theme: Literal["terminal", "dark", "light", "mono"] = "terminal"
    ascii: bool = False
    keys: dict[str, str] = {}

    def key(self, key: Key) -> str:
        """Empty if the user has given its default to something else."""
        return self.keys.get(key.id, "" if key.default in self.keys.values() else key.default)

    def notices(self) -> list[Message]:
        return [
            Message(
                'Your settings use {name}, so "{label:said}" has no key. Give it one as `{id}` under [keys].',
                name=each.default,
                label=each.label,
                id=each.id,
            )
            for each in KEYS
            if not self.key(each)
        ]

    def label(self, key: Key) -> str:
        name = self.key(key)
        return {"space": _("Space"), "enter": _("Enter")}.get(name) or (
            name.title() if len(name) > 1 else name
        )


def settings_path() -> Path:
    return user_config_path("turnkeeper", appauthor=False) / "config.toml"


def load_settings(path: Path) -> Settings:
    settings = Settings()
    if path.exists():
        with disk.reading(path):
            settings = msgspec.convert(checked_table(parse_toml(disk.read_limited(path)), Settings), Settings)
            keys = {id.lower(): _key_name(name) for id, name in settings.keys.items()}
            settings = replace(settings, keys=keys)
            _check_keys(settings)
    return replace(settings, theme="mono") if os.environ.get("NO_COLOR") else settings


def _key_name(name: str) -> str:
    return "space" if name == " " else name if len(name) == 1 else name.lower()


def _check_keys(settings: Settings) -> None:
    ids = [each.id for each in KEYS]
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
