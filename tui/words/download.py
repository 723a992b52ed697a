"""The sentences about downloading the SRD, which the shell and the screen share."""

from campaigns.downloading import addresses
from campaigns.srd_files import Edition
from rules.model.messages import Refusal
from rules.model.terms import Term
from tui.words.catalogue import _
from tui.words.phrases import say, tr

DOWNLOAD = Term("download", "descargar")  # typed after `:`, it opens the download's page
_MEGABYTE = 1_000_000


def _size(edition: Edition) -> str:
    """Return an edition's size in megabytes, with the display language's decimal mark."""
    whole, tenths = divmod(max(1, round(10 * edition.size / _MEGABYTE)), 10)
    return tr("{whole}.{tenths} MB", whole=whole, tenths=tenths)


def offer(edition: Edition) -> str:
    """Return what a download would fetch, how much it is, and from where."""
    return tr(
        "Download the monsters, spells and conditions of {edition}, in English: {size} from {server}.",
        edition=edition.title,
        size=_size(edition),
        server=addresses.server(),
    )


def progress(edition: Edition, arrived: int) -> str:
    """Return how far a download has got, when so many bytes have arrived."""
    if arrived >= edition.size:
        return tr("{edition} has arrived, and is being read…", edition=edition.title)
    return tr(
        "Downloading {edition} from {server}: {percent}% of {size}",
        edition=edition.title,
        server=addresses.server(),
        percent=100 * arrived // edition.size,
        size=_size(edition),
    )


def failure(refusal: Refusal) -> str:
    """Return why a download came to nothing, and that the library is as it was."""
    if refusal.message.template.endswith("as it was."):  # the library has said so itself
        return say(refusal.message)
    return tr("{problem} The library is as it was.", problem=say(refusal.message))


def by_hand(edition: Edition) -> list[str]:
    """Return a sentence on how to import an edition by hand, and then each file's public address."""
    advice = _("To do it by hand, save these files, and give them all to `turnkeeper import --library`:")
    return [advice, *map(addresses.address, edition.files)]


def credit(edition: Edition) -> str:
    """Return whose work an edition is, and under which licences."""
    return tr("Credit: {credit}.", credit=edition.credit)
