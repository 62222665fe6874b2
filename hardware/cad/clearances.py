"""Checks that nothing is in the way. Each yields its faults in words, and nothing if all is well."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations, product

from build123d import Location, Pos, Rot
from manifold3d import Manifold, OpType

from .. import motion
from ..bought import BREADBOARD_SIZE, SCREW, SCREWDRIVER
from . import assembly, fittings
from .pieces import Piece, matrix, meshed
from .solids import rod
from .stage import ON_THE_HINGE, ON_THE_SHAFT, SHUT, Pose, Stage

SIDEWAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
# A screw is followed this far from its seat, so its head stands in for the shaft of a screwdriver.
PATH = [*(step / 2 for step in range(1, 8)), *range(4, 40, 2), *range(40, SCREWDRIVER + 1, 5)]


def at_rest(stage: Stage) -> Iterator[str]:
    """No two pieces share any room, and the breadboard can take the carrier board's place."""
    pieces = stage.whole()
    yield from (f"the {a.name} hits the {b.name}" for a, b in combinations(pieces, 2) if a.hits(b))
    sizes = stage.design.console
    on_the_floor = Pos(*sizes.board, sizes.floor - sizes.height)
    breadboard = Piece(
        "breadboard", meshed(fittings.box(*BREADBOARD_SIZE[:2], 0, BREADBOARD_SIZE[2])), "", on_the_floor
    )
    others = [piece for piece in pieces if piece.name not in ("board", "Pico", "sockets", "board screws")]
    yield from _blocked([breadboard], others, "hits")


def in_motion(stage: Stage) -> Iterator[str]:
    """The middle module moves between open neighbours, free or with a hand on its door."""
    design, slip, wide = stage.design, stage.design.tolerance, stage.design.module.widest
    moving = {*ON_THE_SHAFT, *ON_THE_HINGE, "link"}
    neighbours = [stage.module_on_the_console(door, Pose(design.module.turn, wide)) for door in (1, 3)]
    own = [piece for name, piece in stage.module_on_the_console(2).items() if name not in moving]
    still = [*own, *(piece for pieces in (stage.console_pieces, *neighbours) for piece in pieces.values())]
    but_the_servo = [piece for piece in still if piece.name != "servo"]
    nudges = [Pos(slip.printer * x, slip.printer * y) for x, y in SIDEWAYS]

    travel = motion.whole_travel(design.servo)
    free = [stage.pose_at(angle) for angle in motion.both_ways(travel, step=5)]
    held = [Pose(*at) for at in product(motion.both_ways(travel, step=18), (0, wide / 2, wide))]
    for pose in (*free, *held):
        pieces = stage.module_on_the_console(2, pose)
        link = pieces["link"]
        turntable, door = ([pieces[name] for name in names] for names in (ON_THE_SHAFT, ON_THE_HINGE))
        yield from _blocked(_moved(door, nudges), still, "hits")
        yield from _blocked(_moved([link], nudges), [*still, *door], "hits")
        # The link follows the crank sideways, so between those two only the height can be out.
        yield from _blocked(
            _moved(turntable, [Pos(Z=-slip.reach - _tilt_at_the_crank(stage))]), [link], "hits"
        )
        if pose in free:
            yield from _blocked(_moved(turntable, _turntable_errors(stage)), [*but_the_servo, *door], "hits")
        # It has a hole in each eye, and one more for each loop that closes.
        if link.shape.genus() != 2:
            yield "the link's loops hit each other"


def in_order(steps: list[assembly.AssemblyStep]) -> Iterator[str]:
    """Each piece goes on in a straight line, past all that went on before it."""
    for step in steps:
        placed = list(step.onto)
        for move in step.moves:
            yield from _blocked(_along(move.pieces, move.way), placed, "cannot go on past")
            placed += move.pieces


def screws_bite(stage: Stage) -> Iterator[str]:
    """Each large screw's thread cuts into plastic for at least as long as the screw is thick."""
    console, module, shaft = stage.console, stage.module, Pos(*stage.design.shafts[1])
    pieces = [*stage.console_pieces.values(), *stage.module_on_the_console(2).values()]
    around = [piece.solid for piece in pieces if not piece.name.endswith("screws")]
    plastic = Manifold.batch_boolean(around, OpType.Add)
    seats = [*console.seats(), *(shaft * seat for seat in module.seats())]
    pilot = stage.design.fit.pilot * SCREW.size / 2
    thread = meshed(rod(SCREW.size / 2, -SCREW.length, 0) - rod(pilot, -SCREW.length, 0))
    for seat in seats:
        length = SCREW.length * (thread.transform(matrix(seat)) ^ plastic).volume() / thread.volume()
        if length < SCREW.size:
            yield "a screw has too little to bite into"


def module_comes_out(stage: Stage) -> Iterator[str]:
    """Of the finished box, once its two screws are out."""
    module = stage.module_on_the_console(2)
    neighbours = [piece for door in (1, 3) for piece in stage.module_on_the_console(door, SHUT).values()]
    staying, screws = [*stage.console_pieces.values(), *neighbours], module.pop("module screws")
    yield from _blocked(
        _along([screws], assembly.ABOVE), [*staying, *module.values()], "cannot come out past"
    )
    yield from _blocked(_along(module.values(), assembly.ABOVE), staying, "cannot come out past")


def _turntable_errors(stage: Stage) -> list[Location]:
    """It is off centre, tilted the same way, and too high or too low."""
    slip = stage.design.tolerance
    horn, off = Pos(*stage.design.shafts[1], stage.module.horn_face), slip.centre + slip.printer
    return [
        Pos(off * x, off * y, up) * horn * Rot(X=-slip.wobble * y, Y=slip.wobble * x) * horn.inverse()
        for (x, y), up in product(SIDEWAYS, (-slip.reach, slip.reach))
    ]


def _tilt_at_the_crank(stage: Stage) -> float:
    return stage.design.link.crank * math.sin(math.radians(stage.design.tolerance.wobble))


def _moved(pieces: Iterable[Piece], moves: list[Location]) -> list[Piece]:
    return [piece.moved(move) for piece, move in product(pieces, moves)]


def _along(pieces: Iterable[Piece], way: assembly.Way) -> list[Piece]:
    return _moved(pieces, [Pos(*(far * part for part in way)) for far in PATH])


def _blocked(moving: list[Piece], fixed: list[Piece], verb: str) -> Iterator[str]:
    return (f"the {a.name} {verb} the {b.name}" for a, b in product(moving, fixed) if a.hits(b))
