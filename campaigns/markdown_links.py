"""Takes links and embeds out of Markdown, for the importers and for the search of the notes."""

import re

_ADDRESS = r"(?:\((?:[^()]|\([^()]{0,300}\)){0,2000}+\)|\[[^][]{0,300}\])"
_EMBED = re.compile(rf" ?!\[(?:\[[^][]{{1,300}}\]\]|[^][]{{0,2000}}\]{_ADDRESS})")
_WIKILINK = re.compile(r"\[\[(?P<target>[^][|]{1,300})(?:\|(?P<alias>[^][]{0,2000}))?\]\]")
_LINK = re.compile(rf"\[([^][]{{1,2000}})\]{_ADDRESS}")


def _shown_by(wikilink: re.Match[str]) -> str:
    """Return the words that a wikilink shows: its alias, or else its note's name, or else its heading."""
    note, _, heading = wikilink["target"].partition("#")
    return wikilink["alias"] or note.rpartition("/")[2] or heading


def without_links(text: str) -> str:
    """Return the text with its embeds taken out, and only the words that each link shows."""
    if "[" not in text:
        return text
    return _LINK.sub(r"\1", _WIKILINK.sub(_shown_by, _EMBED.sub("", text)))
