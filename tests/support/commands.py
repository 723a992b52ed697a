"""Runs of plausible commands that reach every verb."""

import re

import pytest
from hypothesis import strategies as st

from rules.packs.shelf import bundled, bundled_names

CAST = [
    "add Ana player dice=auto hp=40 strength=6 dexterity=5 fortitude=3 lute=40%",
    "add Beto player hp=25 armour=2 strength=4 dexterity=7 fortitude=2",
    "add Guard x3 hp=2d6+20 strength=5 dexterity=4 fortitude=2 resist.fire=3",
    "place Cellar fire small",
    "place Well airless",
]

UNDER_WAY = ["prolonged guard3 strength 40 as=Rope", "extended guard3 dexterity 40 as=Door", "pause Door"]

_SLOTS = {
    "W": [
        "Ana",
        "Beto",
        "guard",
        "guard1",
        "guard2",
        "guard2-3",
        "Ana,guard3",
        "all",
        "players",
        "npcs",
        "cellar",
    ],
    "O": ["Ana", "Beto", "guard1", "guard2", "guard3", "Zoë"],
    "T": ["strength", "dexterity", "fuerza", "fortitude", "lute"],
    "N": ["1", "2", "3", "5", "9"],
    "D": ["0", "3", "8", "15", "2d6+1", "60"],
    "A": ["Door", "Rope", "Chase"],
    "P": ["Cellar", "Well", "Attic"],
    "K": ["fire", "electricity", "Acid"],
    "C": ["Alarm", "Door"],
    "E": ["Bridge", "Crypt", "1", "2"],
    "M": ["Zoë", '"Old [b]Tom"', '"a, ""b""=c"', "all", "Ana", "Guard", "none", "龍"],
}
_EFFECTS = """
damage <W> <D>|damage <W> <D> <K>|heal <W> <D>|fall <W> 2,5|explode <W>|explode <W> small|kill <O>|revive <W>
hazard <W> <K> <D>|hazard <W> fire room turns=<N>|hazard <W> Lava|rescue <W>|hazard <W> <K> 1d6 reroll
rescue <W> <K>|preset Lava fire <D> <N>
hold <W>|choke <W>|choke <O> by=<O>|breathe <W>|release <O>|breath <O> held=<N>
breath <O> paused|breath <O> paused=no
prolonged <O> <T> need=<N> as=<A>
prolonged <W> <T> need=20 turns=<N> endure drop=1 as=<A>|prolonged <O> <T> 30
extended <O> <T> need=<N> as=<A>|extended <O> <T> need=20 turns=<N> spectacular=finish
race <O>,<O> <T>,<T> need=9 start=0,2 as=Chase|race guard <T> need=<N> turns=<N> as=<A>
stop <A>|succeed <A>|succeed Chase <O>|fail <A>|pause <A>|resume <A>|adjust <A> need=<N>|adjust <A> turns=none
adjust <A> join=<O>|adjust <A> leave=<O>|adjust <A> progress=<N> bonus=1
adjust <A> as=<A>|adjust <A> racer=<O> trait=<T>
add guard named <M>|add <M> x2 and 2 bats
add <M> strength=3 fortitude=1|add <M> x2|add <M> player dice=auto|remove <O>|remove <W>|keep <O>
set <W> hp=<D>|set <O> max_hp=<N>|set <O> <T>=<N>|set <O> <T>=none
set <O> hidden|set <O> visible|set <O> player|set <O> npc
place <P> <K> <D>|place <P> fire small <N>|place <P> airless|place <P> safe
move <W> <P>|move <W> <P> gasp|move <W> out
condition <W> dazed <N>|condition <O> "very still"|clear <W>|rule zero_hp=npcs
rule enter_hurts=true failures_survived=<N>
initiative <W>|initiative <O> <N>|initiative all none|order <O> up
order <W> <N>|spotlight|spotlight previous|fold guard
note <O> owes 6" of rope|note encounter a=b|note campaign none|log # hm
temp <W> <D>|temp <O> none|set <W> resist.<K>=50% vulnerable.all=<N>|set <O> vulnerable.fire=100% resist.all=1
hazard <W> <K> <D> save=<T>|condition <W> held save=<T>|condition <W> weak <N> bonus=-2
condition <O> out <N> idle
flee <O>|condition <W> marked until=<O>|condition <O> slowed idle through=<O>|set <O> ally
clock <C> <N>|clock <C> 4 visible|clock <C> hidden|tick <C>|tick <C> <N>|tick <C> -1
condition <W> lit for <N> min|condition <O> helped +2 once|condition <W> big <T>+=<N> for 1 hour
condition <O> sore level=<N>|condition <W> held by=<O>|condition <W> held unless=<T>
condition <O> concentrating
set <W> immune.held|set <W> arrows=<N>/12|spend <W> arrows|regain <W> arrows all|mark <W> strain <N>
clear <W> strain 1|clear all lasting=turns|hazard <O> <K> <N> for 2 min|keep <C>
roll <W> <T> else damage them <N>|roll <O> <T> then heal them result|damage <W> <N> Acid + 1d4 fire
use <O> zap <W>|use guard1 zap <O>|use <W> mend|damage <W> <D> save=<T> saved=none else condition them dazed 1
todo ask <O>|todo "pay <N>" visible|todo "pay 1" visible|done <N>|done pay|done "pay 1"
give <W> <N> torches|give stash <D> silver, a brass key|give <O> <N> silver from=stash|share silver
give stash all from=<O>|spend <W> torch|spend stash silver <N>|share <N> silver <W> found|give <O> 2 arrows
say *so*|remind soon|rename <O> <M>|rename <P> <P>
table 1d6 1-2 "rain" 3-5 "<N> wolves"|crossoff 5d41402abc-4b2a76-b9719d-911017
"""
_OTHERS = """
next|next|next|next|next|next|next|next 2|until 4|set Beto dice=auto
roll <O> <T>|roll <W> <T> test|joint <W> <T> need=<N> drop=2|oppose <O> <T> <O>
divide <O> <T> <T>|dual <O> split
dual <O> parry off|rolled <O> <N> 3! 0|rolled Beto 1 4 0 2 5
rolled <O> <N> for=<A>|rolled <O> auto for=breath instead
rolled <W> none|cancel 1|cancel all|save <O>|template Guard hp=2d6|forget <P>|forget Guard|forget <O>
send <O> <E>|send <W> <E>
note Ana from=1 owes us|note Beto from=<E> none|add Ana from=1|note Guard1 from=1 lies|add Guard1 from=1
reopen 1|stop Rope|prepare <E>|switch <E>|copy <E>|end|reopen <E>|rename encounter <E>|rename campaign <M>
in <N> <X>|in 1 <X>|in 2 <X>|in 1 "a bell"|when <A> fails <X>|when <A> succeeds <X>|when Chase <O> wins <X>
when Chase succeeds damage losers <D>|when <C> fills <X>|forget <C>|roll 2d6+1|roll <O> 1d4+<T>
roll <O> <T>+<T>|pass|pass|pass|pass|initiative <W> ask|initiative guard shared|rule own_turns=true
weapon <W> sword <D> trait=<T>|weapon <O> dagger 1d4 off <K>|weapon Guard claw 2 times=2|weapon <O> sword none
attack <O> <O>|attack guard Ana|attack guard1 Ana,Beto|attack <W>|attack <O> <O> with=sword bonus=1|blow half
smite <O> 1d4 fire
attack guard3 <O> divided|rule one_die=d6|extended Ana lute 3|prolonged <O> <T> 20 2 else fall them <N>
extended <W> <T> need=<N> as=<A>|extended <W> <T> <N> daily as=<A>|prolonged <W> <T> 20 days=<N> as=<A>
days|days <N>|session|session <K>|rule day_heals=<N>|condition <W> mending days=<N>|succeed <A> <O>
when <A> succeeds move them out|when <A> fails damage them <D>
wait <N> min|wait 9 hours|wait 2 turns|rest <W> short|rest <W> long|in <N> min <X>|every 50 min <X>
every <N> <X>|when <W> falls <X>|in <N> days <X>|every 1 day <X>
track <W> arrows <N> back=turn|track <W> strain 9 fills back=long|track <O> arrows none
weapon <W> axe <N> melee|weapon <W> fang 2 Acid + 1 fire then condition them weak 2 by=self|boost <O> <N>
ability <W> zap recharge=4 targets=2 do damage them 1d6 save=<T>|ability all zap uses=2 concentration do <X>
ability all zap timing=between do attack self them|ability all mend uses=1 back=short do heal self <N>
ability <W> mend from=arrows text=hush|ability <O> zap none|boost <O> pass
ability all ward timing=reaction do set self resist.all=50%|ability all duck timing=reaction do blow half
use <O> ward|use <O> duck|ability <W> quake timing=lair do damage them <N>|use <O> quake <W>
choke Ana by=guard1|escape <W>|damage <W> <D> save=<T>
system standard|rule hazard_reroll=true|rule pool_again=true|rule pool_cancel=true|rolled <O> <N> for=held
"""
EFFECTS, OTHERS = (re.split(r"[|\n]", each.strip()) for each in (_EFFECTS, _OTHERS))


def fill(template, choose):
    def slot(match):
        return fill(choose(EFFECTS), choose) if match[1] == "X" else choose(_SLOTS[match[1]])

    return re.sub(r"<(\w)>", slot, template)


def random_line(random, game="standard"):
    if game != "standard":
        return fill(random.choice(templates_under(game)), random.choice)
    return fill(random.choice(EFFECTS if random.random() < 0.6 else OTHERS), random.choice)


@st.composite
def lines_of(draw, templates):
    return fill(draw(st.sampled_from(templates)), lambda choices: draw(st.sampled_from(choices)))


def runs_of(templates, length):
    """Always long, yet a failure shrinks: the simplest line is the empty one, which is left out."""
    drawn = st.lists(lines_of(["", *templates]), min_size=length, max_size=length)
    return drawn.map(lambda run: list(filter(None, run)))


# The lines above are the standard game's, and another refuses many. These use what the others have.
_OF_OTHER_GAMES = """
roll <O> <T> dc=<N> adv|roll <W> <T> dis|joint <W> <T>|race <O>,<O> <T> as=Chase
extended <O> <T> 5 dc=8 as=<A>
prolonged <W> <T> 9 adv as=<A>|adjust <A> dc=<N>|hazard <W> <K> 1d4|hazard <W> fire
hazard <O> Acid 1d6 save=<T> dc=12|rescue <W> by=<O>
condition <W> blessed|condition <W> lucky -1d4|condition <O> inspired +1d8|condition <W> dodging
hazard <W> Acid 1d6 save=<T> dc=12 saved=half by=<O>|condition <W> raging|roll <O> stealth
condition <W> stunned <N>|condition <O> stable|condition <W> concentrating|condition <O> dying|clear <O> dying
damage players 15|damage <O> 9!|set <W> regen=<N>|set <O> at_zero=dying|set <O> at_zero=down|set <O> <T>=+2
fall <W> 20|condition <W> exhaustion +<N>|condition <W> prone|condition <O> paralyzed|condition <O> harm <N>
mark <O> trauma as=cold|use <O> "reduce heat" <T>|roll asset for boat|roll <O> <T> rolled=6,6
mark <O> stress <N>|mark <O> mild|spend <O> fate|set <O> hit-dice=3/4|roll <O> <T> straight
set <O> hit-dice=3/4 hit-die=8|rest <O> short dice=1|attack <O> <O> twice|roll <W> initiative
condition <W> surprised|set <W> regen=3 stopped_by=fire|use <O> push|use <O> resist <T>|use <O> invoke
circumstance <W> sneak-attack 1d6|circumstance all undead-fortitude|circumstance <W> magic-resistance
circumstance <W> nonmagical-resistance silvered|circumstance <O> undead-fortitude none|roll <O> <T> hindered
circumstance all pack-tactics|attack <O> <O> pack-tactics|attack <O> <O> sneak-attack|damage <W> 30 slashing
damage <W> <D> piercing magical|damage <W> <D> nonmagical|weapon <W> axe 1d6 slashing silvered thrown
condition <W> held save=<T> magic-resistance|attack <O> <O> with=axe thrown
use <O> fireball <W> dc=<N>|use <O> "magic missile" <O> level=2|use <O> "scorching ray" <O> attack=5
use <O> shield|use <O> bless <O>|use <O> "hold person" <O> dc=15|use <O> "cure wounds" <O> modifier=3
set <O> slots1=1/2 slots3=1/1|use <O> "spirit guardians" <W> dc=12 free|use <O> light
use <O> web dc=12 free|use <O> web <W> again|use <O> "spirit guardians" <W> again|damage <W> <N> leave-one
rolled <O> -1 6! 20 1|rolled <O> 20 for=dying|choke <W>|next|next|next|next|next|next
"""
OF_OTHER_GAMES = re.split(r"[|\n]", _OF_OTHER_GAMES.strip())


def start_under(game):
    """A game with no hit points takes the cast's as traits, so they are plain numbers."""
    if game == "standard":
        return CAST
    cast = [re.sub(r" resist\S+|2d6\+", "", each) for each in CAST if each.startswith("add")]
    places = ["place Cellar fire 4", "place Well airless"] if bundled(game).health else []
    return [f"system {game}", *cast, "set all constitution=14 stamina=1", *places]


def templates_under(game):
    return [each for each in EFFECTS + OTHERS if "system" not in each] + OF_OTHER_GAMES * 2 * (
        game != "standard"
    )


def scripts_under(game, length=60):
    return runs_of(templates_under(game), length).map(lambda run: [*start_under(game), *UNDER_WAY, *run])


lines = lines_of(EFFECTS + OTHERS + OF_OTHER_GAMES)
scripts = runs_of(EFFECTS + OTHERS, 60).map(lambda run: [*CAST, *UNDER_WAY, *run])
seeds = st.integers(0, 2**32)
GAMES = bundled_names()
under_every_game = pytest.mark.parametrize("game_name", GAMES)
