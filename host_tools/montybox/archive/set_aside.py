"""Rounds that an earlier Montybox took for damaged lines, because it did not know their host or game.

Their box was told that it could reuse their space, so the table `damaged` may hold the only copy.
"""

from montybox.archive import rounds
from montybox.archive.box.segment import read_segment
from montybox.archive.database import Archive
from montybox.archive.filing import Filed, Logged, file_rounds
from montybox.archive.rounds import StoredRound


def file_set_aside(archive: Archive) -> Filed:
    """Move each damaged line that can now be read to the table `rounds`."""
    query = "SELECT box, name, line, text FROM damaged WHERE typeof(text) = 'blob' ORDER BY box, name, line"
    with archive.transaction():
        segments = []
        for box, name, line, text in archive.execute(query).fetchall():
            segment = read_segment(str(name), text, box)
            if segment.rounds and not segment.damaged:
                segments.append(segment)
                archive.execute("DELETE FROM damaged WHERE (box, name, line) = (?, ?, ?)", (box, name, line))
                # A pull then reads the segment again, and adds the lessons and dates that the box has noted.
                archive.execute("DELETE FROM segments WHERE (box, name) = (?, ?)", (box, name))
        # A line is listed under the box that was pulled, to which another box's log may have been copied.
        boxes = rounds.boxes_by_log(archive) if segments else {}
        logged = [
            Logged(StoredRound.of(played, boxes.get(segment.log, segment.box), segment.log))
            for segment in segments
            for played in segment.rounds
        ]
        return file_rounds(archive, logged)
