"""Part of `make picture`: the manual's sweep, and the scripted plays that its notebook reads."""

import random
import tempfile
from pathlib import Path

import montybox
from montybox.actions import mend
from montybox.actions.reading import make_filters
from montybox.actions.report import export
from montybox.archive.sources import SCRIPTED
from montybox.virtual.box import VirtualBox
from montybox.virtual.players import play_scripted

DOCS = Path(__file__).parents[2] / "docs"
CLASSES = ("Scripted 7A", "Scripted 7B", "Scripted 7C")
PLAYERS, ROUNDS_EACH = 15, 10


def save_examples() -> None:
    sweep = montybox.sweep(1000, host="biased", bias="0..1", pick=1, seed=1)
    montybox.plot(sweep).savefig(DOCS / "pictures" / "sweep.png", dpi=90)
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "plays.sqlite")
        for name in CLASSES:
            box = VirtualBox(Path(folder, name), SCRIPTED, step_ms=40, urandom=dice.randbytes)
            play_scripted(box, PLAYERS, ROUNDS_EACH, dice)
            box.archive_plays(db)
            mend.carry_out(db, mend.plan_relabel(db, name, make_filters(label="")))
        export(db, DOCS / "examples" / "scripted-term.csv", make_filters(), reveal=False)
