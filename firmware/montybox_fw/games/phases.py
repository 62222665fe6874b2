"""The stages of a round, by the names that the live feed gives them."""

CLOSING = "closing"
READY = "ready"
EARLY = "early"  # A host who goes first is opening his door,
PICK = "pick"  # and then the player picks.
HOST = "host"
OFFER = "offer"
REVEAL = "reveal"
WON = "won"
LOST = "lost"
VOID = "void"
MENU = "menu"
EXPLAIN = "explain"  # These two are shows: the doors move, but no round is in play.
INVITE = "invite"

SHOWS = (EXPLAIN, INVITE)
AWAITING_A_PLAYER = (READY,) + SHOWS  # A door's button starts a round.

# How long the box pauses: before the host moves, on a prize that will be hidden again, and on the result.
SUSPENSE_MS = 500
LOOK_MS = 900
RESULT_MS = 2000
