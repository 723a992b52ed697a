"""The library's parts, and what each campaign may use of them."""

from campaigns import bestiary
from campaigns.bestiary import Bestiary
from rules.model.records import replace
from rules.model.state import Character, new_campaign


def keep(edition, **hit_points):
    bestiary.path().parent.mkdir(parents=True, exist_ok=True)
    sheets = {name: Character(name, name, max_hp=hp, text=(name,)) for name, hp in hit_points.items()}
    bestiary.save(Bestiary(templates=sheets), edition)


def hit_points_in(system):
    usable = bestiary.for_campaign(replace(new_campaign(), system=system))
    return {name: sheet.max_hp for name, sheet in usable.templates.items()}


def test_a_campaign_has_the_gms_own_first_and_then_its_edition():
    keep("srd51", ogre=59, imp=10)
    assert bestiary.has_srd("srd51") and not bestiary.has_srd("srd52")
    keep("srd52", ogre=68, imp=21)
    keep(bestiary.OWN, imp=3)
    assert hit_points_in("srd51") == {"ogre": 59, "imp": 3}
    assert hit_points_in("srd52") == {"ogre": 68, "imp": 3}
    assert hit_points_in(new_campaign().system) == {}
