"""Finds treasure: sums of coins that are no prices or debts, and the things listed after `Treasure:`."""

import re
from collections.abc import Iterator, Sequence

from campaigns.importing.notes.belongings import METALS_IN_SPANISH
from campaigns.notebook.offers.dice import can_be_thrown
from campaigns.notebook.offers.prose import (
    ALONE,
    DICE,
    Found,
    Prose,
    Sentence,
    any_of,
    as_dice,
    on_one_line,
    whole,
)
from rules.language.goods import COUNT_WORDS, THE
from rules.language.words import in_quotes, quote
from rules.model import limits, terms
from rules.model.terms import METALS, Term
from rules.model.text import fold

_IN_SPANISH = any_of(*METALS_IN_SPANISH)
_AMOUNT = rf"{DICE}(?: ?[x×*] ?[0-9]{{1,4}})?|[0-9]{{1,3}}(?:[.,][0-9]{{3}}){{1,2}}|[0-9]{{1,9}}"
# A metal alone is money only where no noun follows it, as one does in `2 silver rings`.
_NO_NOUNS = any_of(terms.SMALL_WORDS, "if", "each", "or", "when", "upon", "reward", "total", "inside")
_NO_NOUN = rf"(?! (?!{_NO_NOUNS}\b)[^\W\d])"
_IN_WORDS = any_of(*(word for word, count in COUNT_WORDS.items() if count > 1 and word != "once"))
COINS = re.compile(
    rf"{ALONE}(?P<amount>{_AMOUNT}|{_IN_WORDS}(?= ))\)?\s?"
    r"(?:(?P<short>[gsce]p|[mp]o|(?-i:pp|m[pc]|pc))"
    rf"|(?P<metal>{any_of(*METALS)})(?:\s(?:pieces?|coins?)|{_NO_NOUN})"
    rf"|(?P<long>(?:monedas?|piezas?)\sde\s{_IN_SPANISH}|monedas|coins)|(?:de\s)?(?P<bare>oro|plata))(?![\w-])",
    re.IGNORECASE,
)
_PRICE = Term("price", "precio", "prices", "precios", "cost", "costs", "coste", "costo", "value", "valor")
_BEFORE_A_PRICE = whole(
    _PRICE,
    *("worth", "valued", "sell", "sells", "selling", "sold", "buy", "buys", "charge", "charges", "costing"),
    *("fee", "toll", "fine of", "bribe", "demands", "vale", "valen", "valorado", "valorada", "cuesta"),
    *("cuestan", "vende", "venden", "cobra", "cobran", "peaje", "multa", "soborno"),
)
_OWES = whole(
    *("owe", "owes", "owed", "owing", "debt", "debts", "must pay", "have to pay", "repay", "repays"),
    *("adeuda", "adeudan", "deuda", "deudas"),
)
# These also mean `must`, as in `deben encontrar las 50 mp`.
_DEBE = re.compile(
    r"\b(?:deben?|debemos|debéis|deb[ií]an?)\b(?! (?:de )?(?!pagar|devolver)\w*[aei]r(?:l[oae]s?|se)?\b)",
    re.IGNORECASE,
)
_AFTER_A_DEBT = re.compile(r" (?:(?:in|of|de|en) )?(?:debts?|owed|deudas?)\b", re.IGNORECASE)
_RATES = any_of(
    *(terms.DAYS, "night", "noche", "week", "semana", "month", "mes", "hour", "hora"),
    *("pound", "libra", "kilo", "jarra", "head", "cabeza", "persona"),
)
_AFTER_A_PRICE = re.compile(
    rf" ?(?:/|{any_of(_PRICE, 'per')}\b|(?:an?|por|al|la|el) {_RATES}\b)", re.IGNORECASE
)
_END_OF_A_VALUE = re.compile(rf"\)| {any_of('each', 'apiece', 'total', 'cada', 'c/u')}", re.IGNORECASE)
_HOLDS_COINS = whole(
    "purse", "pouch", "chest", "sack", "coins", "reward", "bolsa", "cofre", "monedas", "recompensa"
)
_CLAUSE_END = re.compile(r"[,;] ")
_LABEL = re.compile(rf"\W{{0,4}}(?:\w+ )?{any_of(terms.TREASURE)} ?(?::|$) ?", re.IGNORECASE)
_ITEM = re.compile(r"(?:[^,;()]|(?<=[0-9]),(?=[0-9])|\([^()]{0,200}\))+")
_AND = re.compile(rf" {any_of(terms.AND)} (?=[0-9]|{any_of(THE, *COUNT_WORDS)} )", re.IGNORECASE)
_THING = re.compile(
    rf"(?:{any_of(terms.AND)} )?"
    rf"(?:(?P<figures>{_AMOUNT})[x×]? |(?P<word>{any_of(*COUNT_WORDS)}) |{any_of(THE)} )?"
    r"(?P<name>[^():—–]+)",
    re.IGNORECASE,
)
_NOTHING = whole(terms.NONE, "nothing", "no", "see", "ver", "if", "si", "is", "are", "hay")
_MOST_WORDS = 6  # in a thing's name; more make a sentence
_LOOKED_BACK = 40


def amount_of(written: str) -> int | str:
    """Return a count as a number, or dice as a command has them."""
    if written.isalpha():
        return COUNT_WORDS.get(fold(written), 0)
    if "d" in written.lower():
        return re.sub("[x×]", "*", as_dice(written))
    return int(re.sub("[.,]", "", written))


def coin_of(coins: re.Match[str]) -> str:
    """Return what the coins of a sum are called: `gp` for `gold pieces`, and any other as it is written."""
    name = on_one_line(coins["short"] or coins["metal"] or coins["long"] or coins["bare"]).lower()
    return METALS.get(name, name)


def _is_a_price(text: str, coins: re.Match[str]) -> bool:
    """Return whether a sum says what something costs or is worth, as in `a ring (25 gp)`."""
    before = _CLAUSE_END.split(text[max(0, coins.start() - _LOOKED_BACK) : coins.start()])[-1]
    is_alone = before.rstrip("~ ").endswith("(") and _END_OF_A_VALUE.match(text, coins.end())
    is_in_brackets = is_alone and not _HOLDS_COINS.search(before)
    return bool(is_in_brackets or _BEFORE_A_PRICE.search(before) or _AFTER_A_PRICE.match(text, coins.end()))


def _is_a_debt(text: str, coins: re.Match[str]) -> bool:
    """Return whether a sum is owed, and so is not there to be taken."""
    before = _CLAUSE_END.split(text[max(0, coins.start() - 2 * _LOOKED_BACK) : coins.start()])[-1]
    return bool(_OWES.search(before) or _DEBE.search(before) or _AFTER_A_DEBT.match(text, coins.end()))


def _giving(prose: Prose, start: int, end: int, amount: int | str, thing: str, spelt: str) -> Iterator[Found]:
    """Yield the offer to give something to the stash, unless its amount cannot be given."""
    if can_be_thrown(amount) if isinstance(amount, str) else amount:
        command = f"give stash {amount} {spelt}"
        yield Found(prose.offer("loot", start, end, [command], amount=amount, thing=thing), start)


def _things_in(prose: Prose, listed: Sentence) -> Iterator[Found]:
    """Yield an offer for each thing in a list with commas, leaving out its coins."""
    with_commas = _AND.sub(lambda joint: ",".ljust(len(joint[0])), listed.text)
    for item in _ITEM.finditer(with_commas):
        said = _THING.match(with_commas, item.end() - len(item[0].lstrip()), item.end())
        if not said or COINS.search(said[0]) or _NOTHING.search(said["name"]):
            continue
        name = on_one_line(said["name"])
        is_a_name = len(name.split()) <= _MOST_WORDS and len(name) <= limits.NAME_LETTERS
        if is_a_name and any(map(str.isalpha, name)) and not with_commas.startswith(":", said.end()):
            amount = (
                amount_of(said["figures"])
                if said["figures"]
                else COUNT_WORDS.get((said["word"] or "").lower(), 1)
            )
            start, length = listed.start + said.start(), len(said[0].rstrip())
            value = (
                COINS.match(with_commas, said.end() + 1) if with_commas.startswith("(", said.end()) else None
            )
            if value and with_commas.startswith(")", value.end()) and _is_a_price(with_commas, value):
                name = f"{name} ({on_one_line(value[0])})"[: limits.NAME_LETTERS]
                length = value.end() + 1 - said.start()
            yield from _giving(prose, start, start + length, amount, name, in_quotes(name))


def loot_in(texts: Sequence[Prose]) -> Iterator[Found]:
    """Yield an offer for each sum of coins, and for each thing on a line or in a list of treasure."""
    is_under_a_label, price_columns = False, set[int]()
    for prose in texts:
        block = prose.block
        if block.is_header or block.kind != "row":
            cells = prose.text.split("\t") if block.is_header else []
            price_columns = {column for column, cell in enumerate(cells) if _BEFORE_A_PRICE.search(cell)}
        is_listed = is_under_a_label and block.kind == "item"
        is_under_a_label = is_listed
        for number, sentence in enumerate(prose.sentences):
            if price_columns and prose.text.count("\t", 0, sentence.start) in price_columns:
                continue
            for coins in COINS.finditer(sentence.text):
                if not (_is_a_price(sentence.text, coins) or _is_a_debt(sentence.text, coins)):
                    start, end, coin = (
                        sentence.start + coins.start(),
                        sentence.start + coins.end(),
                        coin_of(coins),
                    )
                    yield from _giving(prose, start, end, amount_of(coins["amount"]), coin, quote(coin))
            if label := _LABEL.match(sentence.text):
                rest = Sentence(sentence.text[label.end() :], sentence.start + label.end())
                is_under_a_label = not rest.text and block.kind != "item"
                yield from _things_in(prose, rest)
            elif is_listed and not number:
                yield from _things_in(prose, sentence)
