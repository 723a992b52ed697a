"""What of the GM's notes reaches the players."""

import pytest

from rules.views.players import players_view
from tests.support.table import play


@pytest.fixture
def scene(game, imported):
    """Imports some lines under a heading, and gives their scene."""

    def read(lines):
        imported(f"## Hall\n\n{lines}\n\n- Cat: hp 1\n", "notes.md")
        return game.campaign.encounters["Hall"]

    return read


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("- Ghost: hp 10. Hidden until midnight.", "Ghost"),
        ("- Scout: hp 11, is hidden", "Scout"),
        ("- 2 hidden cultists: hp 9", "Cultist 2"),
        ("- Two Hidden cultists: hp 9", "Cultist 2"),
        ("- 2 cultistas ocultos: pv 9", "Cultista 2"),
        ("- Hidden Blade: hp 9", "Hidden Blade"),
        ("- Ladrón: pv 9. Se esconde tras la barra.", "Ladrón"),
        ("- Imp: hp 9 (secret)", "Imp"),
        ("- Imp (invisible): hp 9", "Imp"),
        ("- Imp: hp 9. It waits on a beam,\n  hidden by smoke.", "Imp"),
        ("- Imp: hp 9\n  - lurks on a beam", "Imp"),
        ("Imp: hp 9.\nIt arrives in round 3.", "Imp"),
        ("2 imps: hp 9.\nThe imps arrive in round 3.", "Imp 2"),
        ("Imp: hp 9.\nThe thing is hidden by smoke.", "Imp"),
        ("Hidden in the loft:\n\n- Bat: hp 2\n- Imp: hp 9\n\nBy the fire:", "Imp"),
        ("### Escondidos\n- Imp: hp 9\n### A la vista", "Imp"),
        ("| Name | HP | Where |\n|---|---|---|\n| Imp | 9 | hiding on a beam |", "Imp"),
        ("- Imp: hp 9, do not show yet", "Imp"),
        ("- Imp: pv 9. Que no lo vean todavía.", "Imp"),
        ("- Imp: hp 9. Arrives in round 3.", "Imp"),
        ("- Imp: pv 9, entra en el segundo asalto", "Imp"),
        ("- Imp: hp 9 hidden", "Imp"),
        ("- Imp, 40 hp - don't reveal until round 3", "Imp"),
        ("- **Imp** — HP: 45 #secret", "Imp"),
        ("- Imp, 33 PV — aún no la han visto", "Imp"),
        ("- Imp (PG 30) (sale solo si tocan el altar)", "Imp"),
        ("- Imp — HP 9 — invisible", "Imp"),
        ("Imp pv 9 [SECRETO]", "Imp"),
        ("### Secretos del DM\n- Imp (PV 8)\n### Salón", "Imp"),
        ("Hidden until round 2:\n- Imp hp 16\n\n### Later", "Imp"),
        ("Hidden:\n\n| Name | HP |\n|---|---|\n| Imp | 9 |", "Imp"),
        ("| Name | HP | Visible |\n|---|---|---|\n| Imp | 9 | no |", "Imp"),
        ("```turnkeeper\nadd Imp hidden\n```", "Imp"),
    ],
)
def test_an_npc_is_hidden_however_it_is_said(scene, lines, name):
    cast = scene(lines).characters
    assert (cast[name].hidden, cast["Cat"].hidden) == (True, False)


@pytest.mark.parametrize(
    "line",
    [
        "- Imp: hp 9, hide armour",
        "- Imp: hp 9. Knows a secret.",
        "Imp: hp 9\nBat: hp 2 hidden",
        "Imp: hp 9.\nThe watch arrives in round 4.",
        "Imp: pv 9.\nEn el turno 4 llega la ronda (2 guardias, PV 18).",
    ],
)
def test_other_words_hide_nobody(scene, line):
    assert not scene(line).characters["Imp"].hidden


def test_a_template_or_a_kept_npc_is_hidden_too_but_not_a_player_who_hides_things(game, imported):
    play(game, "template Ogre hp=30")
    party = "## Party\n- Ana: hp 9. Has a hidden knife.\n"
    imported(f"- Vorn: hp 20\n{party}## Hall\n- 2 hidden ogres\n- Vorn: hp 20. Hidden.", "notes.md")
    assert [each.name for each in players_view(play(game, "next").campaign).people] == ["Ana"]


@pytest.mark.parametrize(
    ("name", "text", "scenes"),
    [
        ("a.md", "### Crypt\n- Wight: hp 30\n### Throne\n- King: hp 90", ["Crypt", "Throne"]),
        ("a.md", "#### Crypt\n- Wight: hp 30\n##### Lid\nHeavy.", ["Crypt"]),
        ("lair.md", "- Lich: hp 99", ["lair"]),
        ("lair.txt", "Lich: hp 99", ["lair"]),
        ("lair.md", "| Name | HP |\n|---|---|\n| Lich | 99 |", ["lair"]),
        ("a.md", "# Tonight\n\n| Name | HP |\n|---|---|\n| Lich | 99 |", ["Tonight"]),
        ("a.md", "- Lich: hp 99\n## Rumours\nIt rains.", []),
        ("a.md", "## Party\n### NPCs\n- Lich: hp 99", []),
    ],
)
def test_a_file_of_notes_puts_no_npc_in_the_open_scene(game, imported, name, text, scenes):
    seen = players_view(play(game, "add Ana player; next").campaign)
    imported(text, name)
    assert players_view(game.campaign) == seen
    assert [each.name for each in game.campaign.encounters.values() if each.preparing] == scenes


@pytest.mark.parametrize("text", ["## Party\n- Bo: hp 9", "- Bo: hp 9, player"])
def test_a_file_of_players_alone_brings_them_here(game, imported, text):
    play(game, "add Ana player; next")
    imported(text, "party.md")
    assert [list(each.characters) for each in game.campaign.encounters.values()] == [["Ana", "Bo"]]


ASIDES = [
    "> It rains.\n> GM: SLY.\n> More SLY.",
    "> It rains.\n> **DM note:** SLY",
    "> It rains. *Nota para el DJ*: SLY.",
    "> It rains.\n> Nota para el DJ\n> SLY",
    "> It rains. (GM: SLY)",
    "> It rains. [Solo para el máster: SLY]",
    "> It rains. SLY, as the GM knows.",
    "> It rains.\n> SLY. (GM only)",
    "> It rains.\n>\n> Secret: SLY",
    "> It rains.\n> Note that SLY",
    "> It rains. Keeper: SLY",
    "> It rains. (Don't read this: SLY)",
    "> It rains. (For my eyes only: SLY)",
    "> It rains. (DC 12 Perception: SLY)",
    "> It rains. SLY con Percepción CD 15.",
    "> It rains. [If anyone checks, SLY]",
    "> It rains. *(en realidad SLY)*",
    "> It rains. *(It is SLY, don't tell them.)*",
    "> It rains. *It is SLY. Don't tell them.*",
    "> It rains. _The players may find SLY._",
    "> It rains. It is SLY (don't tell them).",
    "> It rains. (SLY, but they don't know that.)",
    "> It rains. (A Wisdom check shows SLY (the cook).)",
    "> It rains. (SLY, let them\n> sweat",
    "> It rains. (Es SLY, no se lo digas.)",
    "> It rains. *Los jugadores no ven a SLY.*",
    "> It rains. (Con una tirada de Astucia ven a SLY.)",
    "> It rains. <- SLY, no decirlo",
    "> It rains.\n> 🔒 SLY",
    "> It rains. TODO: SLY",
    "> It rains.\n> OJO, no leer esto: SLY",
    "> It rains.\n\n### Para mí\n> SLY",
    "> It rains. // SLY",
    "> It rains. %% SLY %%",
    "> It %% SLY\n> SLY %% rains.",
    "> It rains. <!-- SLY -->",
    "> It rains. %% SLY\n\n### Later",
    "> It rains.\n> > [!secret]\n> > SLY\n> SLY",
    "> It rains.\n> [!tip] SLY",
    "> It rains.\nSLY",
    "> It rains.\nGM only:\n> SLY",
    "> [[SLY|It]] rains.",
    "> [[SLY/It#SLY]] [rains](SLY notes.md).",
    "> It rains. ![[SLY.png]] ![SLY](map.png)",
    "> It rains.^[SLY] ~~SLY~~ ||SLY||",
    '> It rains. <span class="secret">SLY</span>',
    "> [!read-aloud]\n> It rains.\n> > [!note] SLY",
    "> [!note]+ Para leer en voz alta\n> It rains.",
    "{{descriptive\nIt *rains*.\n{{note\nSLY\n}}\n}}\nSLY",
    "> It rains.\n\n> [!secret]\n> > [!read-aloud]\n> > SLY",
    "> It rains.\n\n> [!secret]\n<!-- c -->\n> SLY",
    "> It rains.\n\n> [!quote]\n> SLY",
    "> It rains.\n\n> [!warning] Do not read aloud\n> SLY",
    "> It rains.\n\n> [!thread]\n> SLY",
    "> It rains.\n\n**GM only:**\n\n> SLY",
    "> It rains.\n\n### GM notes\n\nHm.\n\n> SLY",
    "> It rains.\n\n%%\n> SLY\n%%",
    "> It rains.\n\n>! SLY",
    "> It rains.\n\n- > SLY",
    "The GM should read this aloud:\n> It rains.",
]


@pytest.mark.parametrize("lines", ASIDES)
def test_players_get_only_the_passage(scene, lines):
    assert scene(lines).aloud == ("It rains.",)


@pytest.mark.parametrize("lines", [each for each in ASIDES if "SLY" in each and "[[" not in each])
def test_what_they_do_not_get_is_kept_for_the_gm(scene, lines):
    assert "SLY" in " ".join(scene(lines).section.text)


@pytest.mark.parametrize(
    "passage",
    [
        "2½ miles, 10², 1ª, 2 * 3 and 2*3*4",
        'The note reads: "Come alone."',
        "Master Aldric bows. The keeper of the keys has a secret.",
        "Notas un olor dulce. ¿Quién anda ahí? —dice una voz.",
        "a < b, A|B, snake_case & 5% <of them>",
        '"Secret? What secret?" laughs the cook (a big man).',
        "Crows (six of them) sit on the walls (moss grows on them).",
        "Una mesa (de roble, con tres sillas) y una capa (tirada en el suelo).",
        "You find a\n> secret door, and a\n> note.",
    ],
)
def test_a_passages_letters_are_unchanged(scene, passage):
    assert scene(f"> {passage}").aloud == (passage.replace("\n>", ""),)


@pytest.mark.parametrize("passage", ["Crows caw. You hear them.", '"Don\'t tell them," she says.'])
def test_a_passage_may_be_in_italics(scene, passage):
    assert scene(f"> *{passage}*").aloud == (passage,)


def test_a_passage_after_a_quoted_stat_block_is_no_part_of_it(scene):
    block = "> #### Knight\n> **Armor Class** 18\n> **Hit Points** 52\n> ***Brave.*** It never runs."
    assert scene(f"{block}\n\n> A bell tolls twice.").aloud == ("A bell tolls twice.",)
