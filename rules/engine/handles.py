"""How the ids in a stored command are chosen, and how they are followed when it runs.

A command that stays in one scene, as a timer does, holds that scene's ids. One that travels, on a sheet
or with a project, cannot: the same id is someone else in the next scene. It holds handles. A thing is
given a handle when such a command first names it, and no other thing of the campaign ever gets the same.
"""

from rules.language.references import called
from rules.language.verb import Gone, Pointer
from rules.language.who import reference_to_group
from rules.model.fields import Named
from rules.model.identity import SORTS_OF_A_SCENE, Sort, thing_with_id, things
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.scene import RESERVED_IDS, Scene
from rules.model.text import fold, unused

_NOT_THAT_ONE = N_("The {name} that it names is not in this scene. To name another, give its command again.")


class Storing(Pointer):
    """Turns a command as it was typed into one that can be stored. It gives out handles if it `travels`."""

    def __init__(self, scene: Scene, *, travels: bool) -> None:
        self._scene = scene
        self._travels = travels

    def id(self, sort: Sort, id: str) -> str:
        """Return a thing's handle, made if need be, if it is a scene's and the command travels, or its id."""
        if not (self._travels and sort in SORTS_OF_A_SCENE):
            return id
        sort, thing = thing_with_id(self._scene, sort, id)
        if not thing:
            raise Gone(id)
        return thing.handle or self._give_handle(sort, thing)

    def name(self, sort: Sort, name: str) -> str:
        """Return the id or handle to store for the scene's thing of this name, or else the name itself."""
        thing = called(name, things(self._scene, sort).values()) if sort in SORTS_OF_A_SCENE else None
        return self.id(sort, thing.id) if thing else name

    def _give_handle(self, sort: Sort, thing: Named) -> str:
        """Give a thing of the scene a handle, which is its id if no other thing has had that."""
        scene, handle = self._scene, self._new_handle(thing.id, thing.name)
        getattr(scene, "cast" if sort == "characters" else sort)[thing.id] = replace(thing, handle=handle)
        return handle

    def _new_handle(self, id: str, name: str) -> str:
        """Record and return a handle that nothing has had, for a thing of this id and name."""
        scene = self._scene
        handle = unused(id, {*RESERVED_IDS, *map(fold, scene.campaign.handles)})
        scene.campaign = replace(scene.campaign, handles=scene.campaign.handles | {handle: name})
        return handle


class Packing(Storing):
    """Stores a timer's command for other scenes. What has gone gets a handle too, which finds nothing."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene, travels=True)

    def id(self, sort: Sort, id: str) -> str:
        """Return a thing's handle or id as `Storing` does, or a new handle if the thing has gone."""
        try:
            return super().id(sort, id)
        except Gone:
            return self._new_handle(id, id)


class Finding(Pointer):
    """Turns a stored command into one for a scene as it now stands."""

    def __init__(self, scene: Scene, *, travels: bool) -> None:
        self._scene = scene
        self._travels = travels

    def id(self, sort: Sort, id: str) -> str:
        """Return the id in this scene of the thing that a stored id or handle stands for, or raise `Gone`."""
        if sort not in SORTS_OF_A_SCENE:
            return id
        if not self._travels:
            return self._after_coming_back(id)
        if id in self._scene.campaign.handles:
            return self._with_handle(id).id
        return self._without_a_handle(sort, self._after_coming_back(id))

    def name(self, sort: Sort, name: str) -> str:
        """Return the name of the thing that a stored handle or id stands for, leaving other text as it is."""
        if sort not in SORTS_OF_A_SCENE:
            return name
        if self._travels and name in self._scene.campaign.handles:
            here = (thing.name for thing in things(self._scene, sort).values() if thing.handle == name)
            return next(here, self._scene.campaign.handles[name])
        thing = things(self._scene, sort).get(name)
        return thing.name if thing else name

    def _with_handle(self, handle: str) -> Named:
        """Return the thing in this scene that has a handle. Raises `Gone`."""
        for sort in SORTS_OF_A_SCENE:
            for thing in things(self._scene, sort).values():
                if thing.handle == handle:
                    return thing
        raise Gone(self._scene.campaign.handles[handle], _NOT_THAT_ONE)

    def _without_a_handle(self, sort: Sort, id: str) -> str:
        """Check an id that a file put on a sheet. It may be that of someone in any scene."""
        scene = self._scene
        _, thing = thing_with_id(scene, sort, id)
        others = (other for other in scene.campaign.encounters.values() if other.id != scene.encounter.id)
        is_an_npc_elsewhere = any(
            id in other.characters and not other.characters[id].party for other in others
        )
        if not thing or (is_an_npc_elsewhere and thing.name != id):
            raise Gone(id)
        return id

    def _after_coming_back(self, id: str) -> str:
        """Return the id that a member of the party now has, if they have left and come back under another."""
        scene = self._scene
        if id in scene.cast or id not in scene.encounter.gone:
            return id
        member = next((departure.party for departure in scene.encounter.left if departure.was == id), "")
        return next((here.id for here in scene.cast.values() if member and here.party == member), id)


class Naming(Finding):
    """Puts today's names in place of a stored command's ids, for the GM to read. Nothing is ever gone."""

    def id(self, sort: Sort, id: str) -> str:
        """Return the name for a stored id or handle, or the last one known if the thing has gone."""
        try:
            _, thing = thing_with_id(self._scene, sort, super().id(sort, id))
        except Gone as gone:
            return gone.name
        return thing.name if thing else id


class KeepingInGroup(Pointer):
    """Changes nothing in a command, except that someone is named along with the group that they have left."""

    def __init__(self, member: Named) -> None:
        self._member = member

    def group(self, reference: str) -> list[str]:
        """Return the group's reference, and the member's id too if it is the group that they were in."""
        was_in_it = fold(reference_to_group(self._member)) == fold(reference)
        return [reference, self._member.id] if was_in_it else [reference]
