"""Input at and past the limits, under a cap of 1 GB and two minutes."""

import resource
import time

from tests.benchmarks.measuring import Figure, campaign
from tests.support.program import turnkeeper

_ANA = "[encounters.A.characters.A{}]\nhp = 5\n"
_FILES = {
    "a 17 MB file": ("#" * 17_000_000, 1),
    "2,001 characters": ("".join(map(_ANA.format, range(2001))), 1),
    "300,000 characters in 12 MB": ("".join(map(_ANA.format, range(300_000))), 1),
    "a key of a million parts": ("a." * 10**6 + "a = 1", 1),
    "2,000 characters with 15 MB of notes": (
        "".join(_ANA.format(n) + f"notes = {['x' * 1900] * 4}\n" for n in range(2000)),
        0,
    ),
}
_BLOCK = "## Beast {}\nArmor Class 12\nHit Points 7 (2d6)\nSpeed 30 ft.\n\n"
_NOTES = {
    "15 MB of notes": ("## Hall\n" + "- a line\n" * 1_700_000, 1),
    "notes of 45,000 characters": ("## Hall\n" + "- Rat: hp 1\n" * 45_000, 1),
    "notes of 1,000 blocks and 40,000 items": (
        "".join(map(_BLOCK.format, range(1000))) + "## Hall\n> Hush.\n\n" + "- 2 ropes, coiled\n" * 40_000,
        0,
    ),
}


def _seconds(status, *arguments, stdin=""):
    started = time.perf_counter()
    done = turnkeeper(
        *arguments, stdin=stdin, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    )
    assert done.returncode == status, done.stderr
    return time.perf_counter() - started


def limits(folder):
    file = folder / "large.toml"
    for name, (text, status) in _FILES.items():
        file.write_text(text)
        yield Figure(f"seconds to {'refuse' if status else 'show'} {name}", _seconds(status, "show", file))
    campaign(file := folder / "small.toml", "add Ana")
    yield Figure("seconds to refuse a 100 MB line", _seconds(1, "run", file, stdin="add " + "a" * 10**8))
    (roster := folder / "roster.csv").write_text("name,hp\n" + "Rat,1\n" * 2_500_000)
    yield Figure("seconds to refuse a roster of 2.5 million rows", _seconds(1, "import", file, roster))
    for name, (text, status) in _NOTES.items():
        campaign(file := folder / f"{len(name)}.toml", "system srd51")
        (notes := folder / "notes.md").write_text(text)
        verb = "refuse" if status else "read"
        yield Figure(f"seconds to {verb} {name}", _seconds(status, "import", file, notes))
