"""Sentences about places, scenes and a fight's start and end: `Orc to the Cellar`, `start combat`."""

from rules.language.condition_sentences import IS
from rules.language.rewrite import Rewrite

_FIGHT = "combat|fight|battle|fight's|combate|pelea|batalla"
_REGROUPS = "reunir|reunirse|reúne|reúnen|reunimos|reagrupa|reagrupan|regroup|regroups|reunite|reunites"
_REJOINS = "[se|nos] reúne|reúnen|reunimos|junta|juntan|vuelve|vuelven|rejoin|rejoins|join|joins [con]"
_SCENE = "[new|next|nueva|nuevo|siguiente] scene|escena|encounter|encuentro"

SCENE_SENTENCES = [
    Rewrite(
        "<who> leaves|sale|salen [the|de|del] [la] <place>",
        "move {who} out",
        "Bea leaves the Hall",
        "move Bea out",
    ),
    Rewrite(
        "<people> a|al|to|into [the|el|la] <place>",
        "move {people} {place}",
        "Orc to the Cellar",
        "move Orc Cellar",
    ),
    Rewrite(
        "<people> a|al|to|into [the|el|la] <new-place>",
        "place {new-place} enter={people}",
        "todos a la posada",
        "place posada enter=all",
        is_sure=False,
    ),
    Rewrite(
        f"[<stash>] [todos|all|everyone|they|we] [se|nos] {_REGROUPS} [al] [<stash2>]",
        "add players",
        "el grupo se reúne",
        "add players",
    ),
    Rewrite(
        f"<people> {_REJOINS} <their-scene>",
        "send {people} {their-scene}",
        "Ana se reúne con los demás",
        "send Ana Tower",
        is_sure=False,
    ),
    Rewrite(
        f"[they|we] {_REJOINS} <their-scene>",
        "add players",
        "se reúnen con los demás",
        "add players",
        is_sure=False,
    ),
    Rewrite(
        f"[they|we] {_REJOINS} <their-scene>",
        "send players {their-scene}",
        "they rejoin the others",
        "send players Tower",
        is_sure=False,
    ),
    Rewrite(  # `move` reads most of these, but a game may lack it
        "[they|we] go|head|van|vamos to|into|a|al [the|el|la|los|las] <other-scene>",
        "switch {other-scene}",
        "they head to the tower",
        "switch Tower",
        is_sure=False,
    ),
    Rewrite(f"{_SCENE} <numbered-scene>", "switch {numbered-scene}", "escena 2", 'switch "Scene 2: Road"'),
    Rewrite(f"{_SCENE} <scene>", "switch {scene}", "scene Tower", "switch Tower"),
    Rewrite(
        f"{_SCENE} <new-scene>",
        "prepare {new-scene} visible",
        "scene: the docks",
        'prepare "the docks" visible',
        is_sure=False,
    ),
    Rewrite(
        f"{_SCENE} <new-scene>",
        "prepare {new-scene}",
        "new scene the inn",
        'prepare "the inn"',
        is_sure=False,
    ),
    Rewrite(
        f"[start|begin|empieza|comienza|empezar] [the|el|la] {_FIGHT}",
        "initiative all",
        "start combat",
        "initiative all",
    ),
    Rewrite(
        f"[se] end|stop|fin|termina|terminar|acaba|acabó [of|de|del] [the|el|la] {_FIGHT}",
        "initiative all none",
        "fin del combate",
        "initiative all none",
        is_sure=False,
    ),
    Rewrite(
        f"[se] end|stop|fin|termina|terminar|acaba|acabó [of|de|del] [the|el|la] {_FIGHT}|scene|escena",
        "end",
        "fin de la escena",
        "end",
        is_sure=False,
    ),
    Rewrite(
        f"[the|el|la] {_FIGHT} [is] over|ends|done|terminado|termina",
        "initiative all none",
        "the fight is over",
        "initiative all none",
        is_sure=False,
    ),
    Rewrite(
        f"[the|el|la] {_FIGHT}|scene|escena|encounter [is] over|ends|done|terminado|terminada|termina",
        "end",
        "combat ends",
        "end",
        is_sure=False,
    ),
    Rewrite(
        f"<who> {IS} in|en [the|el|la] <place>",
        "move {who} {place}",
        "Orc is in the Hall",
        "move Orc Hall",
    ),
    Rewrite(
        f"<people> {IS} in|en [the|el|la] <new-place>",
        "place {new-place} enter={people}",
        "Orc is in the attic",
        "place attic enter=Orc",
        is_sure=False,
    ),
]
