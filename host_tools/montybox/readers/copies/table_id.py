"""A table has no id of its own, as a box has, so it gets one from its name and its rounds."""

import hashlib
import json
import re
from dataclasses import replace

from montybox.archive.kept_tables import KeptTable
from montybox.archive.records import Records
from montybox.archive.sources import TABLE_LETTER
from montybox.languages.messages import in_english
from montybox.played.coded import Coded
from montybox.played.origins import FileContents
from montybox.played.rounds import TABLE_NUMBERS, LogIds, Rounds
from montybox.readers.tables.seen import SeenTable


def with_table_id(contents: FileContents, seen: SeenTable) -> FileContents:
    """Also adds the record that an archive would keep of the table."""
    rounds = contents.rounds
    name = in_english(contents.origin.name)
    table = KeptTable(
        id=_table_id(name, rounds),
        name=re.split(r"[/\\]", name)[-1],  # It is the same table in whichever folder it lies.
        columns=json.dumps(contents.origin.columns),
        contradictions=json.dumps(seen.contradictions),
        form=seen.form,
        hints=seen.hints.as_json() if seen.hints.columns or seen.hints.words else "",
    )
    log_ids = Coded.repeated(LogIds(box=table.id, log=name), len(rounds))
    return replace(contents, rounds=replace(rounds, log_ids=log_ids), records=Records(tables=[table]))


def _table_id(name: str, rounds: Rounds) -> str:
    """Archives hold these ids, so the same table must get the same one from every release."""
    digest = hashlib.sha256(repr((name, [tuple(play) for play in rounds.plays])).encode())
    for column in (rounds.codes, *(rounds.numbers[each] for each in ("seq", *TABLE_NUMBERS))):
        digest.update(column.astype("<i8").tobytes())
    return TABLE_LETTER + digest.hexdigest()[:16]
