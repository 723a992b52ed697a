"""The public files that hold each edition of the SRD: where each is kept, and how to know it by its hash."""

from typing import NamedTuple

OF_2014, OF_2024 = "srd51", "srd52"  # each edition has the name of the pack that plays it


class SrdFile(NamedTuple):
    """One file of a GitHub repository, as it was at one commit. Its `size` is in bytes."""

    owner: str
    repository: str
    commit: str
    path: str
    sha256: str
    size: int

    @property
    def name(self) -> str:
        """The file's name, without its folders."""
        return self.path.rpartition("/")[2]


class Edition(NamedTuple):
    """An edition's title, the files with its monsters, spells and conditions, and their licences' credit."""

    title: str
    files: tuple[SrdFile, ...]
    credit: str

    @property
    def size(self) -> int:
        """The bytes in all of its files."""
        return sum(file.size for file in self.files)


_DATABASE = ("5e-bits", "5e-database", "bfd3db4bcc31699cce703b46feb9af3f0ff08999")
_MARKDOWN = ("downfallx", "dnd-5e-srd-markdown", "1b4b99dcb786cdd1a2fb26f8acec1551191f1ca4")

EDITIONS = {
    OF_2014: Edition(
        "SRD 5.1",
        (
            SrdFile(
                *_DATABASE,
                "src/2014/en/5e-SRD-Monsters.json",
                "cbf1b6d0a94f6e13afd1480d647d288c61ba0ddc3d3a7842d1501852dc954237",
                1_340_631,
            ),
            SrdFile(
                *_DATABASE,
                "src/2014/en/5e-SRD-Spells.json",
                "6ba39de71c28b8fa5439c1a0bdc0f57874aadc7b09b7281ac805e7fe16019d6f",
                607_779,
            ),
            SrdFile(
                *_DATABASE,
                "src/2014/en/5e-SRD-Conditions.json",
                "e2c8d211a4f72722c3490217aea948e78c5235c2d51d3c08a4fd3e9d3cd4468f",
                7_127,
            ),
        ),
        "SRD 5.1 © Wizards of the Coast LLC, OGL 1.0a / CC BY 4.0; 5e-bits/5e-database, MIT",
    ),
    OF_2024: Edition(
        "SRD 5.2.1",
        (
            SrdFile(
                *_MARKDOWN,
                "monsters-A-Z.md",
                "7ed4f82bc5991ac6aeebcd894e75872c8f4ce2b13fb22fe68838dc3ecd9ddfaa",
                517_205,
            ),
            SrdFile(
                *_MARKDOWN,
                "animals.md",
                "c42082103eb868c5b8b2f6c0cbdcc8146545c149cfc7af32524f9938eed658f9",
                139_887,
            ),
            SrdFile(
                *_MARKDOWN,
                "spells.md",
                "3431f5b8f50fdb0c65cdf98f0164301c8757d20983d32b5ae9b5be7dc634bffb",
                325_687,
            ),
            SrdFile(
                *_MARKDOWN,
                "rules-glossary.md",
                "9b25315ef6728518f55b5b0e016d2083091f648e955a4e2ad1c1cd5d31823b2f",
                72_860,
            ),
        ),
        "SRD 5.2.1 © Wizards of the Coast LLC, CC BY 4.0; downfallx/dnd-5e-srd-markdown, CC BY 4.0",
    ),
}


def edition_of(sha256: str) -> str | None:
    """Return the edition for the hexadecimal SHA-256 of one of their files, and None for any other."""
    for name, edition in EDITIONS.items():
        if any(file.sha256 == sha256 for file in edition.files):
            return name
    return None
