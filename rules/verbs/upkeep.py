"""What follows from any change: the dead leave, stranglers let go, consequences run."""

from rules.scene import Scene
from rules.verbs import breath, progress, timers


def clear_fallen(scene: Scene) -> None:
    dead = {id: each for id, each in scene.cast.items() if each.dead}
    for character in dead.values():
        if character.hazards or character.breath or character.place or character.rolled:
            scene.put(character, hazards={}, breath=None, place="", rolled=())
    for action in list(scene.actions.values()) if dead else ():
        if action.running:
            progress.withdraw(scene, action, dead)
    breath.release_from_fallen(scene)


def settle(scene: Scene) -> None:
    clear_fallen(scene)
    while timers.fire_next(scene):
        clear_fallen(scene)
    if not scene.timers:
        scene.change_encounter(gone=())
