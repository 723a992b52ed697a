"""Sentences that open or close a thread: `promesa: pagar la puerta`."""

from rules.language.rewrite import Rewrite

# These tell `todo`, which opens a thread, from the Spanish for "all".
OPENINGS = [
    Rewrite(
        "todo [el] grupo|mundo|equipo <rest>", "grupo {rest}", "todo el grupo recibe 3", "damage players 3"
    ),
    Rewrite("pendiente|pend <rest>", "pendiente {rest}", "pend el puente", 'todo "el puente"'),
]

THREAD_SENTENCES = [
    Rewrite(
        "promise|promesa|hilo kept|done|cumplida|cerrado <rest>",
        "done {rest}",
        "promesa cumplida: bell",
        "done bell",
        is_sure=False,
    ),
    Rewrite(
        "promise|promesa|secret|thread|hilo|secreto [thread|secreto] <quoted>",
        "todo {quoted}",
        "hilo secreto: el conde miente",
        'todo "el conde miente"',
        is_sure=False,
    ),
    Rewrite(
        "promise|promesa <quoted>",
        "todo {quoted} visible",
        "promesa: pagar la puerta",
        'todo "pagar la puerta" visible',
        is_sure=False,
    ),
]
