"""Where a round was played. Rounds from different sources are never added together."""

BOX = "box"
VIRTUAL = "virtual"
SCRIPTED = "scripted"  # by `montybox demo`
IMPORTED = "imported"  # recorded in a table that Montybox did not write
CLASS = "class"  # on a pupil's own device
SHARED = "shared"  # in the one-file game
SIMULATED = "simulated"  # by `montybox simulate --rows`. The archive never has such rounds.
SOURCES = (BOX, VIRTUAL, SCRIPTED, IMPORTED, CLASS, SHARED, SIMULATED)
ONE_PLAYER_A_BOX = (CLASS, SHARED)  # Nobody else plays on that box, so its id tells the player.
# A box's id starts with one of these, so that its log tells its source wherever it is copied to.
ID_LETTERS = {BOX: "B", VIRTUAL: "V", SCRIPTED: "S", CLASS: "P", SHARED: "F"}
TABLE_LETTER = "T"  # A table's id stands where a box's would.


def source_of(box: str) -> str:
    for source, letter in ID_LETTERS.items():
        if box.startswith(letter):
            return source
    return BOX
