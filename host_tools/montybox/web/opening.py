"""Claim the boxes that a command serves. Each can be served by only one command at a time."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from platformdirs import user_cache_path

from montybox.archive.database import ArchiveBusy, open_archive
from montybox.errors import MontyboxError
from montybox.languages.language import Language
from montybox.virtual.box import VirtualBox, folder_for
from montybox.virtual.claim import claim
from montybox.web.classroom.projector import Projector
from montybox.web.mirror_stage import MirrorStage
from montybox.web.site import BOX, CLASS, HOME, PLAY, Site
from montybox.web.stage import Live
from montybox.web.virtual_stage import VirtualStage


@contextmanager
def open_site(
    front: str, db: Path, device: str | None, label: str, sign: str, address: str, language: Language | None
) -> Iterator[Site]:
    """A second command that wants the same box is refused with the words of `sign`."""
    stages: dict[str, Live] = {}
    virtual = mirror = None
    with ExitStack() as claims:
        if front != BOX:
            # A file that is no archive is refused now. One that is only busy can take the plays later.
            with suppress(ArchiveBusy), open_archive(db, create=True, wait_s=0):
                pass
        if front in (HOME, PLAY):
            folder = claims.enter_context(claim(folder_for(db), sign))
            stages[PLAY] = virtual = VirtualStage(VirtualBox(folder, keeps_time=True), db, label)
        if front != PLAY:
            name = hashlib.sha256(os.fsencode((device or "auto").lower())).hexdigest()[:12]
            folder = user_cache_path("montybox", appauthor=False, ensure_exists=True) / f"mirror-{name}"
            # A class can do without the real box.
            with suppress(MontyboxError) if front == CLASS else nullcontext():
                claims.enter_context(claim(folder, sign))
                stages[BOX] = mirror = MirrorStage(device, db, folder / "tallies.json", collects=front != BOX)
        if front in (HOME, CLASS):
            stages[CLASS] = projector = Projector(db, address, mirror, language)
            if front == CLASS:
                projector.open_class(label)
        yield Site(db, stages, front, language)
    if virtual and not virtual.is_archived:
        raise MontyboxError(
            f"Stopped, but {db} could not take the latest plays. They are safe in {folder_for(db)}, with "
            "their label and dates, and are stored the next time that the game is opened."
        )
