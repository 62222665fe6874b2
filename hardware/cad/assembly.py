"""The order of assembly. The check of that order and the guide's pictures both follow it."""

import math
from dataclasses import dataclass

from build123d import Location, Rot

from .. import linkage
from .pieces import Piece
from .stage import BUTTONS, Pieces, Pose, Stage

Way = tuple[float, float, float]  # the side that a piece comes from
ABOVE, BELOW, FRONT, BEHIND, RIGHT = (0, 0, 1), (0, 0, -1), (0, -1, 0), (0, 1, 0), (1, 0, 0)
OUTSIDE_THE_SLOPE = (0, -math.sqrt(0.5), math.sqrt(0.5))
INSIDE_THE_SLOPE = (0, math.sqrt(0.5), -math.sqrt(0.5))
# How the work lies on the bench.
UPRIGHT, UPSIDE_DOWN, ON_ITS_BACK = Rot(), Rot(X=180), Rot(X=-90)


@dataclass(frozen=True)
class Move:
    """Pieces that go on together, in a straight line."""

    pieces: list[Piece]
    way: Way
    far: float  # that it stands off in its picture
    name: str  # in its picture, if it is named there


@dataclass(frozen=True)
class AssemblyStep:
    name: str
    onto: list[Piece]
    moves: list[Move]
    lying: Location
    seen_from: Way  # as it lies


class _Bench:
    """Keeps track of what has been put together so far."""

    def __init__(self, pieces: Pieces, first: str) -> None:
        self.pieces, self.placed, self.steps = pieces, [first], list[AssemblyStep]()

    def step(self, name: str, lying: Location, seen_from: Way) -> None:
        self.steps.append(
            AssemblyStep(name, [self.pieces[each] for each in self.placed], [], lying, seen_from)
        )

    def add(self, *names: str, way: Way, far: float = 0, called: str = "") -> None:
        self.steps[-1].moves.append(Move([self.pieces[name] for name in names], way, far, called))
        self.placed += names


def steps(stage: Stage) -> list[AssemblyStep]:
    return [*_horn(stage), *_module(stage), *_console(stage)]


def _horn(stage: Stage) -> list[AssemblyStep]:
    bench = _Bench(stage.module_pieces(), "turntable")
    bench.step("horn", UPSIDE_DOWN, (0.6, 1, 0.55))
    bench.add("horn", way=BELOW, far=26, called="horn")
    bench.add("horn screws", way=ABOVE, far=42, called="2 pointed\nscrews")
    return bench.steps


def _module(stage: Stage) -> list[AssemblyStep]:
    bench = _Bench(stage.module_pieces(), "base")
    bench.step("servo", UPSIDE_DOWN, (1, -0.35, 0.8))
    bench.add("servo", way=BELOW, far=30, called="servo, with its\nshaft towards\nthe square end")
    bench.add("servo screws", way=BELOW, far=60, called="2 small\nscrews")
    bench.step("link", UPRIGHT, (0, -0.12, 1))
    bench.add(
        "link", way=ABOVE, called="link, with its\ntaller eye in the\ncorner, and that\neye's rim upwards"
    )
    bench.step("turntable", UPRIGHT, (-0.25, -1, 0.85))
    bench.add(
        "turntable",
        "horn",
        "horn screws",
        way=ABOVE,
        far=45,
        called="turntable, with\nits arrow to\nthe front",
    )
    bench.add("shaft screw", way=ABOVE, far=68, called="the servo's\nshort screw")

    bench.pieces = stage.module_pieces(Pose(linkage.straight_out(stage.design), opening=90))
    bench.step("door", UPRIGHT, (-1, -0.1, 0.9))
    bench.add("door", way=ABOVE, far=30, called="door, pointing\nstraight out")
    bench.step("house", UPRIGHT, (0.7, -1, 0.6))
    bench.add("house", way=ABOVE, far=45, called="house")
    bench.add("house screws", way=BELOW, far=45, called="2 screws")

    bench.pieces = stage.module_pieces()
    bench.step("roof", UPRIGHT, (0.75, -1, 0.45))
    for card in ("car card", "goat card"):
        bench.add(card, f"{card}'s tab", way=ABOVE, far=105, called=card)
    bench.add("roof", way=ABOVE, far=120, called="roof")
    bench.add("roof screws", way=ABOVE, far=150, called="2 screws")
    bench.step("lamp", UPRIGHT, (0.75, 0.8, 0.8))
    bench.add("lamp", way=BEHIND, far=22, called="lamp")
    bench.add("lamp wires", way=ABOVE, called="its wires go\ndown this column")
    bench.add("number", way=FRONT)
    return bench.steps


def _console(stage: Stage) -> list[AssemblyStep]:
    modules = {door: stage.module_on_the_console(door) for door in (1, 2, 3)}
    numbered = {f"{name} {door}": piece for door in modules for name, piece in modules[door].items()}
    bench = _Bench(stage.console_pieces | numbered, "left half")
    bench.step("halves", UPSIDE_DOWN, (0.3, -0.6, 1.2))
    bench.add("right half", way=RIGHT)
    bench.add("joiner", way=BELOW, far=45, called="joiner")
    bench.add("joiner screws", way=BELOW, far=70, called="4 screws")

    bench.step("display", UPSIDE_DOWN, (-0.35, -0.8, 1.2))
    bench.add("display", way=INSIDE_THE_SLOPE, called="display")
    bench.add("display bar", way=INSIDE_THE_SLOPE, far=45, called="bar, with\n2 screws")
    bench.add("display screws", way=INSIDE_THE_SLOPE, far=60)
    bench.add("buzzer", way=BELOW, called="buzzer")
    bench.add("clock", way=BELOW, called="clock")

    bench.step("buttons", UPSIDE_DOWN, (0.1, -0.8, 1.2))
    panels = [(ABOVE, BELOW)] * 3 + [(OUTSIDE_THE_SLOPE, INSIDE_THE_SLOPE)] * 2
    for name, (outside, inside) in zip(BUTTONS, panels, strict=True):
        bench.add(name, way=outside, called=name.removesuffix(" button"))
        bench.add(f"{name}'s nut", way=inside)
    bench.add("Stick label", "Switch label", way=OUTSIDE_THE_SLOPE)

    bench.step("board", UPSIDE_DOWN, (0.1, -0.45, 1.3))
    bench.add("board", "Pico", "sockets", way=BELOW, called="carrier board")
    bench.add("board screws", way=BELOW, far=45, called="3 screws")
    bench.add("plugs", way=BELOW, called="room for the\ntwo plugs")

    bench.step("modules", UPRIGHT, (0.35, -1, 0.7))
    bodies = {
        door: [f"{name} {door}" for name in modules[door] if name != "module screws"] for door in modules
    }
    for door in (1, 2):
        bench.add(*bodies[door], way=ABOVE)
        bench.add(f"module screws {door}", way=ABOVE)
    bench.add(*bodies[3], way=ABOVE, far=50, called="module")
    bench.add("module screws 3", way=ABOVE, far=80, called="2 screws\neach")

    bench.step("floor", ON_ITS_BACK, (0.75, -1, 0.45))
    bench.add("left floor", way=BELOW)
    bench.add("right floor", way=BELOW, far=70, called="floor")
    bench.add("floor screws", way=BELOW, far=100, called="8 screws")
    return bench.steps
