import re
from contextlib import suppress
from functools import lru_cache, partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns import Game, create
from campaigns.importing import import_files, request_for, take_in
from campaigns.importing.text_kinds import read_text
from campaigns.recap import read_recap
from campaigns.toml.reader import read_campaign
from rules import Refusal, RollsNeeded, new_campaign, report
from rules.model.records import replace
from tests.support.commands import CAST, random_line, runs_of, seeds, start_under, under_every_game
from tests.support.phones import Hosted, read_until
from tests.support.screen import Screen, close_screens
from tests.support.sweeps import sampled
from tests.support.table import play
from tui.live.screens.watch import Watch
from tui.plain.recap import brief_markdown, markdown

# Everything secret has SECRET in its name or 777 in its number. No public number gets that high,
# and the only public percentage is a skill of 40%.
SECRET = r"SECRET|777|%(?<! 40%)"
PREPARED = "prepare SECRETSCENE; add SECRETD; switch 1"
SECRETS = [
    "add SECRETA hidden strength=5 dexterity=5 fortitude=2",
    "add SECRETB strength=5; set SECRETB hidden",
    "add Troll hp=777999 strength=5; damage Troll 777",
    "note Ana SECRET; note campaign SECRET; note encounter SECRET; log SECRET",
    'in 2 "SECRET"; in 50 add SECRETC hidden; template SECRETT hp=5; place SECRETP fire 1',
    "prolonged SECRETA strength 30 as=SECRETJOB; when SECRETJOB fails damage Ana 1",
    "race SECRETA,guard1 strength 2",
    "choke Ana by=SECRETA",
    "oppose Ana strength SECRETA; dual SECRETA attack; joint SECRETA,Ana strength 3",
    "spotlight SECRETA; move SECRETA SECRETP",
    "explode SECRETA,Ana; kill SECRETB; remove SECRETB",
    "set Troll SECRETAMMO=777/777; spend Troll SECRETAMMO; condition Ana held by=SECRETA; rest all long",
    'every 3 hours "SECRET"; condition Troll big strength+=777 for 1 hour; wait 5 min',
    "ability Troll SECRETPOWER uses=777 timing=between text=SECRET do damage them 777; pass; pass",
    "ability Troll roar recharge=5 text=SECRET; use Troll roar; next; rest all long",
    "ability SECRETA SECRETBITE uses=777 do damage them 1; use SECRETA SECRETBITE Ana",
    "ability SECRETA SECRETWARD timing=reaction do set self resist.all=50%",
    "damage SECRETA,Ana 2; use SECRETA SECRETWARD; ability SECRETA SECRETLAIR timing=lair text=SECRET; pass",
    "next",
]


def watching(path):
    return Screen(size=(200, 400), mode=lambda stack: Watch(stack, path))


def recap_of(path, for_players=False):
    return "\n".join(markdown(read_recap(path, for_players=for_players)))


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 3)
@given(seed=seeds)
def test_nothing_secret_reaches_the_players(tmp_path_factory, seed):
    random, path = Random(seed), tmp_path_factory.mktemp("secrets") / "game.toml"
    create(path, new_campaign("Test", seed))
    game, screen = (
        play(Game(path), ";".join([*CAST, "set Beto dice=auto; next", PREPARED, *SECRETS[:3]])),
        watching(path),
    )
    for _ in range(50):
        line = random.choice(SECRETS[3:]) if random.random() < 0.3 else random_line(random)
        # These would have the GM show a secret on purpose, by playing the prepared scene.
        if not re.match(r"end|copy|switch|prepare|send|rename encounter", line):
            with suppress(Refusal, RollsNeeded):
                play(game, line)
        assert not re.search(SECRET, screen.poll().text), line
    assert not re.search(SECRET, recap_of(path, for_players=True))
    assert "SECRETA" in recap_of(path)


PUBLIC = """
next|next|next|next 2|damage <W> <N>|damage all 3 fire|heal <W> <N>|kill <O>|revive <O>|fall <W> 1
hazard <W> fire <N>|rescue <W>|condition <W> dazed <N>|clear <W>|choke <O>|hold <W>|breathe <W>
prolonged <O> strength 20 <N> as=<A>|extended <O> strength 9 as=<A>|race Ana,Beto strength 9 as=Chase
roll <O> strength|oppose Ana strength Beto|move <O> <P>|spotlight <O>|in 1 damage <O> 2|explode <W>
set Lurker visible; rename Lurker Stranger|remove guard2|say look|stop <A>
clock Alarm 4 visible|tick Alarm|condition <O> held save=strength|damage players 20|temp <O> 3
weapon guard spear 3|flee <O>|condition <O> marked until=<O>|initiative guard 3 shared
wait 10 min|rest players long|condition <O> lit for 5 min|condition <O> sore level=2|set Ana arrows=3/9
send Beto Roof|send Ana Roof|switch Roof; switch Inn|send guard3 Roof
damage <W> 4 save=strength|extended players strength 9 as=<A>|extended <O> strength 9 daily as=Codex|days 2
import inn; switch Yard; read 1; switch Inn|paste inn; switch Yard; read 1; undo 2|damage Ana 2; undo; redo
"""
PRIVATE = """
damage Ghost <D>|heal Ghost 5|kill Ghost|revive Ghost|hazard Ghost fire <D>|condition Ghost <K> <N>
hold Ghost|roll Ghost strength|prolonged Ghost strength 9 as=Haunt|race Ghost,Shade strength 3 as=Flit
move Ghost <P>|add Shade hidden strength=<N> fortitude=2|remove Shade
rename Ghost Wraith; rename Wraith Ghost|spotlight Ghost|note <O> <K>|note encounter <K>|note campaign <K>
log <K>|in <N> "<K>"|template Ogre hp=<D>|preset Lava fire <N>
prepare Crypt; add Lich x1; switch Inn
set Guard lore=<N>|place Vault fire <N>|in <N> damage Ghost 2|damage Ana 1; undo|say oops; undo
clock Doom <N>|tick Doom|temp Ghost <N>|hazard Ghost fire 1d6 save=strength|roll 2d6|roll Ghost 1d20
send Shade Crypt|set Ghost darts=<N>/9|spend Ghost darts|every <N> hours "<K>"|track Guard ki <N> back=short
condition Ghost lit for <N> min|keep Doom|ability guard zap uses=<N> timing=between do damage them <D>
ability Ghost wail recharge=<N> text=<K>|use Ghost wail|ability guard zap none
note Ana <K>; fix 1 note Beto <K>|log <K>; log <K>; fix 2 none|damage Ghost 1; fix 1 damage Ghost <D>
weapon Ghost chain <N>|set Guard ally|condition Ghost <K> until=Ana
add Monk hidden strength=4; extended Monk strength 3 daily as=Plot
import one|import two|paste two|log <K>; import one; undo|prepare Trap; add Lich x1; say <K>; undo 3
"""
# Each pair differs only in secrets, and is read in under the same name.
NOTES = {
    "inn": (
        "## Yard\n> It rains on [[Lich|the pedlar]]. %% She lies. %%\n> GM: the cook did it.\nA key.\n\n"
        "> [!secret]\n> A door.\n\n- Cook: hp 9\n- Spy: hp 3. Hidden in the loft.\n- 2 hidden rats: hp 1",
        "## Yard\n> It rains on [the pedlar](Queen.md).\n> Nota para el DJ: fue Ana.\n\n"
        "- Cook: hp 9. He did it.\n<!--\n- Lich: hp 9\n-->",
    ),
    "one": ("- Wight: hp 30", "### Tomb\n> Dust.\n\n| Name | HP |\n|---|---|\n| King | 9 |"),
    "two": (
        "- Bat: hp 3, is hidden\n- Eel: hp 2. Se esconde.",
        "# Well\n\n| Name | HP |\n|---|---|\n| Eel | 2 |",
    ),
}
public_runs = runs_of(re.split(r"[|\n]", PUBLIC.strip()), 14)
private_runs = st.lists(runs_of(re.split(r"[|\n]", PRIVATE.strip()), 1), min_size=14, max_size=14)
# Two ways to prepare the same scene.
PREPARATIONS = (
    "add Butler; add Lurker hidden",
    "add Dracula; rename Dracula Butler; add Spare; remove Spare; add Vampire; condition Vampire thirsty; "
    "clear Vampire; set Vampire hidden; rename Vampire Lurker",
)


@pytest.fixture
def no_pulse(monkeypatch):
    """It goes by the clock, and so would differ between any two runs."""
    monkeypatch.setattr("tui.web.site._PULSE_S", 3600)


@pytest.fixture
def each_file_read_once(monkeypatch):
    """Two screens follow every step, and reading its file is most of their work."""
    monkeypatch.setattr("campaigns.store.read_campaign", lru_cache(maxsize=4)(read_campaign))


def secret_game(folder, game_name, seed, preparation):
    path = folder / "game.toml"
    create(path, new_campaign("Test", seed))
    cast = [each.replace("2d6+20", "25") for each in start_under(game_name)]
    typed = f"set all dice=table; rolled all {'3 1 5 1 2 12 ' * 10}"
    ghost = "add Ghost hidden strength=4 fortitude=2 constitution=12 stamina=1"
    return play(
        Game(path), ";".join(["prepare Inn", *cast, preparation, typed, ghost, "next; spotlight Ana"])
    )


def sent_to_pages(gm):
    """Pages, and each kind of error. Beto's own link is left out, as it is random."""
    pages = [gm.get("Beto"), gm.get("", "es"), gm.post("Beto", asked="x"), gm.post("", asked="x" * 2000)]
    return [re.sub(rb'(link|action)="/\w+"', b"", each.raw) for each in pages]


def play_with_notes(game, script, version):
    """`import NAME` and `paste NAME` read this game's version of some notes. A refusal ends the script."""
    for line in map(str.strip, script.split(";")):
        verb, _, name = line.partition(" ")
        if verb == "import":
            (file := game.path.with_name(f"{name}.md")).write_text(NOTES[name][version], "utf-8")
            import_files(game, [file])
        elif verb == "paste":
            request, text = request_for(game.campaign), NOTES[name][version].replace("\n", "\r")
            with game.batch() as batch:
                take_in(batch, read_text("", text, None, request), request)
        else:
            game.play(line)


def seen_by_players(game, public, private, version):
    screen, gm, seen = watching(game.path), Hosted(game.path), []
    with gm.follow("Ana") as stream:
        for line, secrets in zip(public, private, strict=False):
            for each in secrets:
                with suppress(Refusal, RollsNeeded):
                    play_with_notes(game, each, version)
                gm.get("Ana")  # so that the pages hear of every step, secret or not
            with suppress(Refusal, RollsNeeded):
                for part in line.split(";"):
                    play_with_notes(game, part, version)
                    seen += [screen.poll().frame(), sent_to_pages(gm)]
        seen.append(gm.get("wrong").raw)
        gm.hosting.revoke("Ana")
        seen.append(read_until(stream))
    close_screens()
    return (
        seen,
        recap_of(game.path, for_players=True),
        list(brief_markdown(read_recap(game.path, for_players=True))),
    )


@pytest.mark.slow
@under_every_game
@settings(max_examples=settings().max_examples // 6)
@given(public=public_runs, one=private_runs, other=private_runs)
def test_games_that_differ_only_in_secrets_look_the_same(
    tmp_path_factory, no_pulse, each_file_read_once, game_name, public, one, other
):
    if game_name == "d100":  # its drowning is a rolled amount
        public = [each for each in public if not re.match("choke|hold|move", each)]
    first = secret_game(tmp_path_factory.mktemp("one"), game_name, 1, PREPARATIONS[0])
    second = secret_game(tmp_path_factory.mktemp("other"), game_name, 2, PREPARATIONS[1])
    assert seen_by_players(first, public, one, 0) == seen_by_players(second, public, other, 1)


@pytest.mark.parametrize("verb", sampled(["import", "paste"], one_in=2))
def test_notes_that_differ_only_in_secrets_look_the_same(tmp_path_factory, no_pulse, verb):
    public, private = [f"{verb} inn; switch Yard; read; undo 2; redo 2"], [[f"{verb} two", "import one"]]
    games = [secret_game(tmp_path_factory.mktemp("game"), "standard", 1, PREPARATIONS[0]) for _ in range(2)]
    first, second = (seen_by_players(game, public, private, version) for version, game in enumerate(games))
    assert first == second
    assert "It rains on the pedlar." in first[1]


WHILE_PREPARING = """
add Dragon hp=<D> dexterity=3|damage Dragon <N>|damage <O> <N>|damage players <N> save=strength|set Ana hp=3
clock Ritual 6 visible|tick Ritual <N>|extended Dragon dexterity 20 daily as=Rite|days <N>|initiative all
extended Ana strength 9 daily as=Plan|condition <O> cursed|hazard <O> fire <N>|rename Beto Bruno|kill Beto
roll Ghost strength|add Ghost hidden strength=2|remove Ana|note encounter <K>|place <P> fire 3|move <O> <P>
"""
QUESTIONS = ["", ":attack Ana Dragon\r", ":days 1\r", ":initiative all ask\r", " "]
SPLIT = ["", "send Beto Roof; switch Roof; hazard Beto fire 1; next; switch Inn"]


def seen_while_preparing(folder, game_name, split, preparation, keys, *, with_wounds):
    game = secret_game(folder, game_name, 1, PREPARATIONS[0])
    gm, screen = Hosted(game.path), watching(game.path)
    for line in [*split.split(";"), "rolled players none", "prepare Lair", *preparation]:
        with suppress(Refusal, RollsNeeded):
            play(game, line)
    gm.poll().type(keys)
    pages = [re.sub(rb'(link|action)="/\w+"', b"", gm.get(seat).raw) for seat in ("Ana", "Beto", "")]
    recap = read_recap(game.path, for_players=True)
    recap = recap if with_wounds else replace(recap, party=[])
    seen = pages, screen.poll().frame(), list(markdown(recap)), list(brief_markdown(recap))
    close_screens()
    return seen


@pytest.mark.slow
@under_every_game
@settings(max_examples=settings().max_examples // 15)
@given(
    split=st.sampled_from(SPLIT),
    preparation=runs_of(re.split(r"[|\n]", WHILE_PREPARING.strip()), 16),
    keys=st.sampled_from(QUESTIONS),
)
def test_nothing_done_in_a_prepared_scene_shows(tmp_path_factory, game_name, split, preparation, keys):
    # Days that pass there do mend the wounds in the recap, or it would be sent out with last week's.
    seen = partial(
        seen_while_preparing, with_wounds=not any("days " in line for line in (*preparation, keys))
    )
    busy = seen(tmp_path_factory.mktemp("one"), game_name, split, ["add Dragon", *preparation], keys)
    assert busy == seen(tmp_path_factory.mktemp("other"), game_name, split, [], "")


@pytest.mark.parametrize(
    ("script", "secret"),
    [
        ("prepare Lair; add Lich; clock Ritual 6 visible; tick Ritual 2", "Lich|Ritual"),
        ("prepare Lair; add Lich lore=3; extended Lich lore 20 daily as=Ritual; days 1", "Lich|Ritual"),
        ("prepare Lair; extended Ana lore 20 daily as=Book; set Ana hp=3", "Book|3/20"),
        ("prepare Lair; add Lich; damage Lich 5; days 2; next", "takes damage|Day"),
        ("add Eva player corruption=4", "corruption"),
        ("add Orc lore=3; prolonged Orc lore 77 55 as=Dig", "77|55"),
        ("add Orc lore=3; extended Orc lore 77 daily as=Dig days=55", "77|55"),
        ("add Orc x2 lore=3; race Orc lore 77", "77"),
        ("add Orc x2 lore=3; joint Orc lore 77", "77"),
        ("clock Doom 4 visible; tick Doom; clock Doom hidden", "Doom"),
    ],
)
def test_what_the_players_are_not_told(game, path, script, secret):
    play(game, f"add Ana player dice=auto lore=2; next; {script}")
    recap = read_recap(path, for_players=True)
    told = [*markdown(recap), *brief_markdown(recap), watching(path).text, Hosted(path).get("").text]
    assert not re.findall(secret, " ".join(told))


@pytest.mark.parametrize(
    ("keys", "asked"),
    [
        (":attack secret Ana\r", "parry · dexterity"),
        (":attack Ana secret\r", "sword · dexterity"),
        (":attack Orc Ana\r", "parry against Orc · dexterity"),
        (":oppose Ana strength secret\r", "strength"),
        (":prolonged Ana,secret strength 777 as=SECRETJOB\r ", "strength"),
    ],
)
def test_a_question_tells_no_secret(game, path, keys, asked):
    play(game, "add Ana player strength=5 dexterity=5; add SECRET hidden strength=5 dexterity=5")
    play(game, "add Orc strength=1 dexterity=5; weapon all sword 1; rolled npcs 777; say Begin")
    gm = Hosted(path).type(keys)
    replies = [gm.get("Ana"), gm.answer("Ana", "SECRE"), gm.answer("Ana", "1"), gm.get("Ana")]
    assert re.search(f"Present: Ana, Orc. {asked} 5", replies[0].text)
    assert not any(re.search("SECRET|777", each.text) for each in replies)


@pytest.mark.parametrize(
    ("script", "secret", "told"),
    [
        (
            "prepare Hall; add Dracula; rename Dracula Butler; add Spare; remove Spare; next",
            "Dracula|Spare",
            "Present: Butler.",
        ),
        (
            "add Vampire; set Vampire hidden; rename Vampire Butler; next; set Butler visible",
            "Vampire",
            "Butler is revealed.",
        ),
        (
            "add Ninja; condition Ninja traitor; set Ninja hidden; remove Ninja; next; add Ninja",
            "traitor",
            "Ninja",
        ),
        (
            "add Orc; next; add Spy; set Spy hidden; rename Spy Cook; next; set Cook visible",
            "Spy",
            "Cook is revealed.",
        ),
    ],
)
def test_players_learn_how_things_stand_and_not_how_they_were_prepared(game, path, script, secret, told):
    play(game, script)
    for text in (watching(path).text, recap_of(path, for_players=True)):
        assert not re.search(secret, text)
        assert told in text


def test_the_spotlight_seems_to_stay_while_someone_hidden_has_it(game, path):
    play(game, "add Ana player; add Ghost hidden; add Orc; next; spotlight Ana")
    before = watching(path).text
    assert "» Ana" in before
    assert report(play(game, "spotlight").campaign)["spotlight"] == "Ghost"
    assert watching(path).text == before


@pytest.mark.parametrize("secret", ["", "spotlight Ghost", "order Ghost 2"])
def test_the_spotlight_seems_to_pass_on_when_its_seeming_holder_leaves(game, path, secret):
    play(game, f"add Orc; add Ana player; add Ghost hidden; next; spotlight Orc; {secret}; remove Orc")
    assert "» Ana" in watching(path).text


@pytest.mark.parametrize("then", ["days 2", "stop Ritual", "pause Ritual"])
def test_what_an_npc_does_in_another_scene_is_not_told(game, path, then):
    play(game, "prepare Inn; add Ana player; add Orc; next; prepare Crypt; add Lich lore=8; set Lich hp=1")
    play(game, f"extended Lich lore 50 daily as=Ritual; switch Inn; rule day_heals=1; {then}")
    assert not re.search("Lich|Ritual", watching(path).text + recap_of(path, for_players=True))


def test_play_that_a_restored_backup_abandons_is_not_told(game, path):
    play(game, "add Ana player; next")
    backup = path.read_bytes()
    play(game, "kill Ana; next")
    path.write_bytes(backup)
    play(Game(path), "damage Ana 1")
    for text in (watching(path).text, recap_of(path, for_players=True), recap_of(path)):
        assert re.findall("dies|earlier save|takes 1", text) == ["earlier save", "takes 1"]


def test_players_see_the_turns_left_and_what_they_roll_next(game, path):
    play(game, "add Ana player strength=5; condition Ana dazed 3; prolonged Ana strength 20 4 as=Dig")
    text = watching(path).flat
    assert "dazed (3 turns)" in text
    assert "Dig 0/20 (4 turns left)" in text
    assert re.search(r"rolls next: .*strength", text)


@pytest.mark.parametrize(("damage", "seen"), [(0, "unhurt"), (9, " hurt"), (10, "badly hurt"), (20, "down")])
def test_players_see_their_own_numbers_and_only_words_for_npcs(game, path, damage, seen):
    screen = watching(path)
    play(game, f"add Ana player hp=33; add Orc; damage Orc {damage}")
    assert "33/33" in screen.poll().row("Ana")
    assert screen.row("Orc").endswith(seen)


def test_someone_revealed_is_seen_from_then_on(game, path):
    play(
        game,
        "add Assassin hidden; condition Assassin lurking; clear Assassin; set Assassin visible; "
        "kill Assassin",
    )
    assert "Assassin dies" in watching(path).text
    assert "lurking" not in watching(path).text


def test_a_joint_effort_with_a_hidden_member_is_not_shown_at_all(game, path):
    play(game, "add Ana strength=5; add Ghost hidden strength=5; prolonged all strength 99 as=Haunt; next")
    assert "Haunt" not in watching(path).text + recap_of(path, for_players=True)


@pytest.mark.parametrize("then", ["", "end", "switch 1; forget Ambush"])
def test_an_encounter_that_was_only_prepared_stays_secret_and_one_played_without_turns_does_not(
    game, path, then
):
    play(game, "add Orc; damage Orc 3; prepare Ambush; add Lich")
    assert not re.search("Ambush|Lich", watching(path).text)
    play(game, then)
    assert re.findall("Orc takes damage|Ambush|Lich", recap_of(path, for_players=True)) == [
        "Orc takes damage"
    ]


@pytest.mark.parametrize("start", ["next", "switch Ambush", "say Boo", "pass", "roll Lich run"])
def test_players_see_a_prepared_encounter_once_it_is_played(game, path, start):
    play(game, f"prepare Ambush; add Lich run=1; {start}")
    assert "Lich" in watching(path).text


def test_a_hidden_racer_does_not_hide_the_others(game, path):
    play(game, "add Ana player run=5; add Spy hidden run=0; race all run 1 as=Chase; rolled Ana 3; next")
    assert re.findall("Spy|Ana wins Chase", recap_of(path, for_players=True)) == ["Ana wins Chase"]


def test_watching_writes_nothing_and_never_quotes_a_broken_file(path, tmp_path):
    before = path.read_bytes()
    screen = watching(path).type(" uad5\r:next\r")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)
    path.write_text("SECRET = ")
    assert "waiting" in screen.poll().text
    assert "SECRET" not in screen.text


def test_what_was_set_up_before_the_first_encounter_had_a_name_is_told_under_it(game, path):
    play(game, "add Ana player; prepare Inn; next")
    assert re.findall(r"^## .*|Added Ana", recap_of(path), re.MULTILINE) == ["## Inn", "Added Ana"]


def test_the_recap_tells_each_encounter_by_turn_without_undone_steps(game, path):
    play(
        game,
        "prepare Crypt; add Ghoul; prepare Inn; add Ana player; hazard Ana fire 3; next; "
        "kill Ana; undo; next",
    )
    play(game, "end; next; damage Ghoul 20")
    text = recap_of(path)
    told = [
        "## Inn",
        "Added Ana: 20 hp",
        "### Turn 1",
        "20 → 17",
        "### Turn 2",
        "17 → 14",
        "## Crypt",
        "**Ghoul goes down.**",
    ]
    assert sorted(told, key=text.index) == told
    assert "dies" not in text


@pytest.mark.parametrize(
    "name", ["*Star*", "a|b", "<b>x</b>", "[a](b)", "1. One", "- x", "#", "`x`", "a_b_ &amp; \\"]
)
def test_a_name_stays_a_name_in_the_recap(game, path, name):
    game.play(f'add "{name}"')
    game.play("kill all")
    tokens = MarkdownIt().enable("table").parse(recap_of(path))
    texts = [
        "".join(each.content for each in token.children if each.type == "text")
        for token in tokens
        if token.children
    ]
    assert f"{name} dies." in texts
    assert name in texts
