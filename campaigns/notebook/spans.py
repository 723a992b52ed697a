"""Turns the Markdown within a block into spans: emphasis, links, wikilinks, images, HTML and comments."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import get_args

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, backtick
from markdown_it.token import Token

from campaigns.notebook.letters import tidied
from campaigns.notebook.stretches import stretches_in
from campaigns.notebook.text import Span, Style

# Each line of a comment is set aside, and its number stands in for it between two control characters,
# which no tidied text has. So no markup around or within a comment can bring its words out of it.
STAND_IN = re.compile("\x01([0-9]+)\x02")

_MARKUP = re.compile(r"[*_`~\[<&\\]")
_HIGHLIGHT = re.compile(r"(?<![^\s(*])==(?=\w)([^=\n]{1,300}+)(?<! )==(?!=)")
_WIKILINK = re.compile(r"(?P<embed>!?)\[\[(?P<target>[^][|\n]{1,300})(?:\|(?P<alias>[^][\n]{0,500}))?\]\]")
_TAG = re.compile(r"<(?P<closes>/?)(?P<name>[a-zA-Z][a-zA-Z0-9]{0,12}+)(?P<attributes>[\s/][^<>]{0,1000}+)?>")
_ATTRIBUTE = re.compile(r"""\s*+([\w:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""")
_STYLES: dict[str, Style] = {
    **dict.fromkeys(("b", "strong", "mark", "summary", "th", "dt", "caption"), "bold"),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "bold"),
    **dict.fromkeys(("i", "em", "u", "cite"), "italic"),
    **dict.fromkeys(("s", "del", "strike"), "struck"),
    **dict.fromkeys(("code", "kbd", "tt"), "code"),
    **dict.fromkeys(("style", "script"), "comment"),
}
_PARTING_TAGS = """br hr p div li ul ol dl dt dd table thead tbody tfoot tr td th caption details summary
blockquote center section article aside figure figcaption pre h1 h2 h3 h4 h5 h6"""
_PARTING = frozenset(_PARTING_TAGS.split())
_TAGS = {*_STYLES, *_PARTING, "a", "img", "span", "font", "small", "big", "sub", "sup", "ins", "abbr"}
# The parser's time grows faster than the length of what it is given, so it is given this much at once.
_LONGEST_PIECE = 4000


def with_comments_set_aside(text: str) -> tuple[str, list[str]]:
    """Return a text with a stand-in for each line of each comment, and those lines."""
    parts: list[str] = []
    comments: list[str] = []
    copied_to = 0
    for stretch in stretches_in(text):
        if not stretch.is_comment:
            continue
        lines = []
        for line in text[stretch.start : stretch.end].split("\n"):
            words = line.lstrip(" \t>")
            lines.append(line.removesuffix(words) + f"\x01{len(comments)}\x02" if words else line)
            comments.append(words)
        parts += [text[copied_to : stretch.start], "\n".join(lines)]
        copied_to = stretch.end
    return "".join([*parts, text[copied_to:]]), comments


def words_of(markdown: str) -> str:
    """Return the words that some tidied Markdown shows, without its comments and images."""
    spans = spans_of(*with_comments_set_aside(markdown))
    return "".join(span.text for span in spans if "comment" not in span.styles)


def spans_of(markdown: str, comments: Sequence[str]) -> list[Span]:
    """Return the spans of some Markdown whose comments have been set aside."""
    spans: list[Span] = []
    for piece in _pieces(markdown.replace("\t", " ")):
        piece = _HIGHLIGHT.sub(r"<mark>\1</mark>", piece) if "==" in piece and "`" not in piece else piece
        spans += (
            _read(_PARSER.parseInline(piece)[0].children or []) if _MARKUP.search(piece) else [Span(piece)]
        )
    return with_comments(spans, comments)


def with_comments(spans: Iterable[Span], comments: Sequence[str]) -> list[Span]:
    """Return some spans with each comment back in place of its stand-in, and like neighbours joined."""
    restored = []
    for span in _joined(spans):
        for index, part in enumerate(STAND_IN.split(span.text)):
            if index % 2:
                restored.append(Span(comments[int(part)].replace("\t", " "), ("comment",)))
            else:
                restored.append(Span(part, span.styles, span.link))
    return _joined(restored)


def _joined(spans: Iterable[Span]) -> list[Span]:
    """Return some spans without the empty ones, and with neighbours that look alike as one."""
    runs = groupby((span for span in spans if span.text), lambda span: (span.styles, span.link))
    return [Span("".join(span.text for span in run), *look) for look, run in runs]


def _pieces(markdown: str) -> Iterator[str]:
    """Yield a text in pieces that are short enough to parse, cut at a line's end or else at a space."""
    start = 0
    while len(markdown) - start > _LONGEST_PIECE:
        limit = start + _LONGEST_PIECE
        cuts = (markdown.rfind(mark, start + 1, limit) for mark in "\n \x01")
        end = next((cut for cut in cuts if cut > 0), limit)
        yield markdown[start:end]
        start = end
    yield markdown[start:]


def _read(tokens: Sequence[Token]) -> Iterator[Span]:
    """Yield a span for each of the parser's tokens that has words."""
    opened = Counter[Style]()
    link = title = ""
    last = " "
    for token in tokens:
        styles = tuple(style for style in get_args(Style) if opened[style] > 0)
        if token.type == "link_open":
            link, title = str(token.attrs["href"]), str(token.attrs.get("title", ""))
            title += "".join(found[0] for found in STAND_IN.finditer(link))
            link = _on_one_line(STAND_IN.sub("", link))
        elif token.type == "link_close":
            yield Span(f" ({_on_one_line(title)})" if title else "", ("comment",))
            link = title = ""
        elif token.nesting and token.tag in _STYLES:
            style = _STYLES[token.tag]
            opened[style] = max(0, opened[style] + token.nesting)
        elif token.type == "gap":
            yield Span("" if last.isspace() else " ", styles, link)
            last = " "
        elif token.type == "image":
            yield _image(token)
        else:
            text = "\n" if token.type in ("softbreak", "hardbreak") else token.content
            if token.type == "text_special":  # an entity can spell any character
                text = " " if text.isspace() else tidied(text)
            yield Span(text, (*styles, "code") if token.type == "code_inline" else styles, link)
            last = text[-1:] or last


def _on_one_line(text: str) -> str:
    """Return a link's address or title with no control character, but for the stand-ins of comments."""
    return " ".join(tidied(STAND_IN.sub("", text)).split()) + "".join(
        found[0] for found in STAND_IN.finditer(text)
    )


def _image(token: Token) -> Span:
    """Return the words of an image or an embed. They are styled as a comment, as they are not read aloud."""
    address = str(token.attrs["src"])
    words = token.content or _on_one_line(address).rpartition("/")[2]
    title = _on_one_line(str(token.attrs.get("title", "")))
    link = _on_one_line(STAND_IN.sub("", address)) if token.markup == "![[" else ""
    return Span(f"[{words} ({title})]" if title else f"[{words}]", ("comment",), link)


def _wikilink(state: StateInline, silent: bool) -> bool:
    """Read `[[note#heading|alias]]`, or the same as an embed."""
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not found or not found["target"].strip("\\ "):
        return False
    if not silent:
        target = found["target"].rstrip("\\").strip()  # in a table, the bar is escaped
        if found["embed"]:
            image = state.push("image", "img", 0)
            image.attrs, image.markup = {"src": target}, "![["
            image.content = f"{target}, {found['alias']}" if found["alias"] else target
        else:
            state.push("link_open", "a", 1).attrs = {"href": target}
            named = " › ".join(filter(None, target.rpartition("/")[2].split("#")))
            state.push("text", "", 0).content = (found["alias"] or "").strip() or named or target
            state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    """Read a tag of HTML. Anything else in angle brackets, such as `<a name>`, is the GM's text."""
    found = _TAG.match(state.src, state.pos, state.posMax)
    if not found or (name := found["name"].lower()) not in _TAGS or STAND_IN.search(found[0]):
        return False
    written, attributes, position = found["attributes"] or "", {}, 0
    while attribute := _ATTRIBUTE.match(written, position):
        attributes[attribute[1].lower()] = attribute[2] or attribute[3] or attribute[4] or ""
        position = attribute.end()
    if written[position:].strip(" \n/") not in ("", "open"):
        return False
    if not silent:
        _push_tag(state, name, attributes, closes=bool(found["closes"]))
        state.push("text", "", 0).content = "\n" * found[0].count("\n")
    state.pos = found.end()
    return True


def _push_tag(state: StateInline, name: str, attributes: dict[str, str], *, closes: bool) -> None:
    """Add the tokens that a tag of HTML stands for."""
    if name in _PARTING:
        state.push("gap", "", 0)
    if name == "img":
        image = state.push("image", "img", 0)
        image.attrs = {"src": attributes.get("src", ""), "title": attributes.get("title", "")}
        image.content = _on_one_line(attributes.get("alt", ""))
    elif name == "a":
        token = state.push("link_close" if closes else "link_open", "a", 0)
        token.attrs = {"href": attributes.get("href", ""), "title": attributes.get("title", "")}
    elif name in _STYLES:
        # Tags need not pair up, so the parser is not told that they nest.
        state.push("tag", name, 0).nesting = -1 if closes else 1


def _times_sign(state: StateInline, silent: bool) -> bool:
    """Read a star between two digits as itself, so that `2d6*10 and 1d4*10` is no emphasis."""
    before, sign, after = (state.src[max(0, at) : at + 1] for at in range(state.pos - 1, state.pos + 2))
    if not (sign == "*" and before.isdigit() and after.isdigit()):
        return False
    if not silent:
        state.pending += sign
    state.pos += 1
    return True


def _code(state: StateInline, silent: bool) -> bool:
    """Read code between backticks as the parser does, but keep any line break in it."""
    start, count = state.pos, len(state.tokens)
    if not backtick(state, silent):
        return False
    if len(state.tokens) > count and "\n" in (written := state.src[start : state.pos]):
        state.tokens[-1].content = written.strip("`")
    return True


class _Parser(MarkdownIt):
    """A parser that leaves every address as it was written. None is ever opened."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


_PARSER = _Parser("commonmark", {"html": False, "maxNesting": 6}).enable("strikethrough").disable("text_join")
_PARSER.inline.ruler.before("link", "wikilink", _wikilink)
_PARSER.inline.ruler.before("autolink", "tag", _tag)
_PARSER.inline.ruler.before("emphasis", "times_sign", _times_sign)
_PARSER.inline.ruler.at("backticks", _code)
# The parser sorts its rules when first used, which is not safe once a second thread may be reading.
_PARSER.parseInline("*")
