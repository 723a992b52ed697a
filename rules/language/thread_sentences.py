"""The rewrites that tell `todo`, which opens a thread, from the Spanish for "all"."""

from rules.language.rewrite import Rewrite

OPENINGS = [
    Rewrite(
        "todo [el] grupo|mundo|equipo <rest>", "grupo {rest}", "todo el grupo recibe 3", "damage players 3"
    ),
    Rewrite("pendiente|pend <rest>", "pendiente {rest}", "pend el puente", 'todo "el puente"'),
]
