"""A campaign with one file of notes, and a small library, for trying what the notes offer."""

from campaigns import files, library_files
from campaigns.game import Game
from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.offers.characters import characters_in
from campaigns.notebook.offers.monsters import monsters_in
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.shelf import shelf_of
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, new_campaign
from rules.model.text import fold

LIBRARY = (
    *("Goblin", "Wolf", "Rat", "Giant Rat", "Ogre", "Troll", "Mage", "Guard", "Scout", "Shadow"),
    *("Adult White Dragon", "Swarm of Rats", "Will-o'-Wisp", "Werewolf, Hybrid Form", "Werewolf, Wolf Form"),
)


class NotesGame:
    def __init__(self, folder, text, system="srd51"):
        sheets = [Character(id=name, name=name, hp=10, max_hp=10, text=(name,)) for name in LIBRARY]
        library_files.path().parent.mkdir(parents=True, exist_ok=True)
        library_files.save(library_files.Bestiary(templates={fold(sheet.name): sheet for sheet in sheets}))
        self.file = folder / "notes.md"
        self.file.write_text(text, "utf-8")
        campaign = replace(new_campaign("Test", 1), system=system, notebooks=("notes.md",))
        self.game = Game(files.create_in(folder, campaign))

    def rewrite(self, text):
        self.file.write_text(text, "utf-8")
        shelf_of(self.game).refresh()

    @property
    def surroundings(self):
        return Surroundings(self.game.campaign, shelf_of(self.game))

    def section(self, index=0):
        return shelf_of(self.game).sections[index]

    def monsters(self, index=0):
        return list(monsters_in(self.section(index), blocks_of(self.section(index)), self.surroundings))

    def characters(self, index=0):
        return list(characters_in(self.section(index), blocks_of(self.section(index)), self.surroundings))

    def play(self, *commands):
        for command in commands:
            for line in command.splitlines():
                self.game.play(line)

    @property
    def cast(self):
        return {character.name: character for character in Scene(self.game.campaign).cast.values()}
