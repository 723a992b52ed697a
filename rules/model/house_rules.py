"""Every number that a table may change, each with its bounds, meaning and standing."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict

from rules.model import limits
from rules.model.messages import N_
from rules.model.terms import NO, Term


def _rule(es: str, meaning: str, low: int | None = None, high: int | None = None, **extra: bool) -> Meta:
    """Return the annotation of a house rule: its Spanish name, its meaning and its bounds.

    `printed=True` marks one whose default is given by the rule text, and not assumed.
    """
    return Meta(ge=low, le=high, description=meaning, extra={"es": es, **extra})


def _damage(es: str, meaning: str) -> Meta:
    """Return the annotation of a house rule that is an amount of damage from the rule text."""
    return _rule(es, meaning, 0, limits.POINTS, printed=True)


class HouseRules(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The value of every house rule in one campaign."""

    pool_sides: Annotated[int, _rule("caras_reserva", N_("sides of a pool die"), 2, limits.SIDES)] = 10
    pool_difficulty: Annotated[
        int, _rule("dificultad_reserva", N_("what a pool die must reach"), 1, limits.SIDES)
    ] = 6
    pool_again: Annotated[bool, _rule("reserva_repite", N_("a pool die's top face rolls again"))] = False
    pool_cancel: Annotated[bool, _rule("reserva_unos", N_("each 1 in a pool cancels a success"))] = False
    test_sides: Annotated[int, _rule("caras_prueba", N_("sides of a test die"), 2, limits.SIDES)] = 6
    test_difficulty: Annotated[
        int, _rule("dificultad_prueba", N_("what a test die must reach"), 1, limits.SIDES)
    ] = 4
    test_spectacular: Annotated[
        int, _rule("éxito_espectacular", N_("success dice for a spectacular test; 0 never"), 0, limits.DICE)
    ] = 6
    test_needed: Annotated[
        int, _rule("dados_de_éxito", N_("success dice that pass a test"), 1, limits.DICE, printed=True)
    ] = 3
    divided_percent: Annotated[
        int, _rule("dividida_porcentaje", N_("penalty on a divided percentage"), 0, 100, printed=True)
    ] = 10
    divided_first: Annotated[
        int, _rule("dividida_primera", N_("added difficulty, first of two actions"), 0, limits.SIDES)
    ] = 1
    divided_second: Annotated[
        int, _rule("dividida_segunda", N_("added difficulty, second of two actions"), 0, limits.SIDES)
    ] = 2
    divided_tests: Annotated[bool, _rule("dividir_pruebas", N_("two actions make tests harder too"))] = False
    dual_main: Annotated[
        int, _rule("mano_útil", N_("difficulty of the main hand"), 1, limits.SIDES, printed=True)
    ] = 7
    dual_off: Annotated[
        int, _rule("otra_mano", N_("difficulty of the off hand"), 1, limits.SIDES, printed=True)
    ] = 8
    dual_harder: Annotated[
        int,
        _rule("dobles_recargo", N_("added to split, or to parry one-handed"), 0, limits.SIDES, printed=True),
    ] = 1
    fall_per_metre: Annotated[int, _damage("caída_por_metro", N_("damage for each metre fallen"))] = 3
    fall_armour: Annotated[bool, _rule("caída_armadura", N_("armour absorbs falls"))] = False
    fire_small: Annotated[int, _damage("fuego_pequeño", N_("flames smaller than a person, a turn"))] = 10
    fire_room: Annotated[int, _damage("fuego_habitación", N_("flames that fill a room, a turn"))] = 20
    electricity_domestic: Annotated[
        int, _damage("electricidad_doméstica", N_("a domestic source, a turn"))
    ] = 10
    electricity_industrial: Annotated[
        int, _damage("electricidad_industrial", N_("an industrial source, a turn"))
    ] = 30
    explosion: Annotated[int, _damage("explosión", N_("fire damage of an explosion, once"))] = 20
    failures_survived: Annotated[
        int, _rule("fallos_soportados", N_("failed breath tests that are survived"), 0, 99, printed=True)
    ] = 3
    default_hp: Annotated[
        int, _rule("pv_iniciales", N_("hit points when none are given"), 1, limits.POINTS)
    ] = 20
    zero_hp: Annotated[
        Literal["down", "dead", "npcs"], _rule("cero_pv", N_("at 0 hit points: down, dead, or only NPCs die"))
    ] = "down"
    hazard_reroll: Annotated[
        bool, _rule("peligro_repite", N_("a hazard's dice are rolled anew each turn"))
    ] = False
    enter_hurts: Annotated[bool, _rule("entrar_daña", N_("a place's hazards hurt on entering"))] = False
    conditions_apply: Annotated[
        bool, _rule("estados_cuentan", N_("the game's conditions change the dice by themselves"))
    ] = True
    own_turns: Annotated[  # None leaves it to the pack
        bool | None, _rule("turnos_propios", N_("with Tab, effects advance on their bearer's own turn"))
    ] = None
    day_heals: (  # likewise
        Annotated[int, _rule("día_cura", N_("hit points that the party regains each day"), 0, limits.POINTS)]
        | None
    ) = None

    @property
    def one_die(self) -> str:
        """The die that pools and tests share, such as `d10`, or `false`. It follows from their sides."""
        return f"d{self.pool_sides}" if self.pool_sides == self.test_sides else NO.en


@lru_cache(maxsize=64)
def house_numbers(rules: HouseRules) -> Mapping[str, int]:
    """Return the house rules that a formula may name, as numbers."""
    return {name: int(value) for name, value in asdict(rules).items() if isinstance(value, int)}


_ALSO_CALLED = {"dual_harder": ["dobles_penalización"], "zero_hp": ["a_cero_pv"]}


class HouseRule(Struct, frozen=True):
    """The description of one house rule, for the `rule` command and the help."""

    term: Term
    meaning: str
    printed: bool
    default: int | bool | str
    low: int
    high: int


def _describe(key: str, annotation: Any) -> HouseRule:
    """Return the description of a field of `HouseRules`, from its annotation."""
    first, second = get_args(annotation)  # of `Annotated[type, meta]`, or of `Annotated[type, meta] | None`
    meta: Any = second if isinstance(second, Meta) else get_args(first)[1]
    term = Term(key, meta.extra["es"], *_ALSO_CALLED.get(key, ()))
    default = getattr(HouseRules(), key)
    if default is None:
        default = False if meta.le is None else 0
    return HouseRule(term, meta.description, "printed" in meta.extra, default, meta.ge or 0, meta.le or 0)


ONE_DIE = HouseRule(
    Term("one_die", "dado_único"),
    N_("one die for pools and tests: d10 at 6 or more, or d6 at 4 or more"),
    printed=False,
    default=NO.en,
    low=0,
    high=0,
)
HOUSE_RULES = (ONE_DIE, *(_describe(*field) for field in HouseRules.__annotations__.items()))
