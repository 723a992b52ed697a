"""Runs of plausible commands that reach every verb."""

import re

from hypothesis import strategies as st

CAST = [
    "add Ana player dice=auto hp=40 strength=6 dexterity=5 fortitude=3 lute=40%",
    "add Beto player hp=25 armour=2 strength=4 dexterity=7 fortitude=2",
    "add Guard x3 hp=2d6+20 strength=5 dexterity=4 fortitude=2 resist.fire=3",
    "place Cellar fire small",
    "place Well airless",
]

_UNDER_WAY = ["prolonged guard3 strength 40 as=Rope", "extended guard3 dexterity 40 as=Door", "pause Door"]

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
    "E": ["Bridge", "Crypt", "1", "2"],
    "M": ["Zoë", '"Old [b]Tom"', '"a, ""b""=c"', "all", "Ana", "Guard", "none", "龍"],
}
_EFFECTS = """
damage <W> <D>|damage <W> <D> <K>|heal <W> <D>|fall <W> 2,5|explode <W>|explode <W> small|kill <O>|revive <W>
hazard <W> <K> <D>|hazard <W> fire room turns=<N>|hazard <W> Lava|rescue <W>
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
say *so*|remind soon|rename <O> <M>|rename <P> <P>
"""
_OTHERS = """
next|next|next|next|next|next|next|next 2|until 4|set Beto dice=auto
roll <O> <T>|roll <W> <T> test|joint <W> <T> need=<N> drop=2|oppose <O> <T> <O>
divide <O> <T> <T>|dual <O> split
dual <O> parry off|rolled <O> <N> 3! 0|rolled Beto 1 4 0 2 5
rolled <O> <N> for=<A>|rolled <O> auto for=breath instead
rolled <W> none|cancel 1|cancel all|save <O>|template Guard hp=2d6|forget <P>|forget Guard|forget <O>
prepare <E>|switch <E>|copy <E>|end|reopen <E>|rename encounter <E>|rename campaign <M>
in <N> <X>|in 1 <X>|in 2 <X>|in 1 "a bell"|when <A> fails <X>|when <A> succeeds <X>|when Chase <O> wins <X>
when Chase succeeds damage losers <D>
"""
EFFECTS, OTHERS = (re.split(r"[|\n]", each.strip()) for each in (_EFFECTS, _OTHERS))


def fill(template, choose):
    def slot(match):
        return fill(choose(EFFECTS), choose) if match[1] == "X" else choose(_SLOTS[match[1]])

    return re.sub(r"<(\w)>", slot, template)


def random_line(random):
    return fill(random.choice(EFFECTS if random.random() < 0.6 else OTHERS), random.choice)


@st.composite
def lines_of(draw, templates):
    return fill(draw(st.sampled_from(templates)), lambda choices: draw(st.sampled_from(choices)))


def runs_of(templates, length):
    """Always long, yet a failure shrinks: the simplest line is the empty one, which is left out."""
    drawn = st.lists(lines_of(["", *templates]), min_size=length, max_size=length)
    return drawn.map(lambda run: list(filter(None, run)))


lines = lines_of(EFFECTS + OTHERS)
scripts = runs_of(EFFECTS + OTHERS, 60).map(lambda run: [*CAST, *_UNDER_WAY, *run])
seeds = st.integers(0, 2**32)
