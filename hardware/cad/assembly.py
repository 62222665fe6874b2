"""The order of assembly. The check of that order and the guide's pictures both follow it."""

import math
from dataclasses import dataclass

from .pieces import Piece
from .stage import BUTTONS, Pieces, Pose, Stage

Way = tuple[float, float, float]  # the side that a piece comes from
ABOVE, BELOW, FRONT, BEHIND, RIGHT = (0, 0, 1), (0, 0, -1), (0, -1, 0), (0, 1, 0), (1, 0, 0)
OUTSIDE_THE_SLOPE = (0, -math.sqrt(0.5), math.sqrt(0.5))
INSIDE_THE_SLOPE = (0, math.sqrt(0.5), -math.sqrt(0.5))


@dataclass(frozen=True)
class Move:
    """Pieces that go on together, in a straight line."""

    pieces: list[Piece]
    way: Way
    far: float  # that it stands off in its picture
    name: str = ""  # in its picture, if it is named there


@dataclass(frozen=True)
class Step:
    name: str
    onto: list[Piece]
    moves: list[Move]
    seen_from: Way = (0.45, -1, 0.95)


class _Bench:
    """Keeps track of what has been put together so far."""

    def __init__(self, pieces: Pieces, first: str) -> None:
        self.pieces, self.placed, self.steps = pieces, [first], list[Step]()

    def step(self, name: str, seen_from: Way = Step.seen_from) -> None:
        self.steps.append(Step(name, [self.pieces[each] for each in self.placed], [], seen_from))

    def add(self, names: str | list[str], way: Way, far: float, called: str | None = None) -> None:
        names = [names] if isinstance(names, str) else names
        move = Move([self.pieces[name] for name in names], way, far, names[0] if called is None else called)
        self.steps[-1].moves.append(move)
        self.placed += names


def steps(stage: Stage) -> list[Step]:
    return [*_horn(stage), *_module(stage), *_console(stage)]


def _horn(stage: Stage) -> list[Step]:
    bench = _Bench(stage.module_pieces(), "turntable")
    bench.step("horn", (0.6, -1, -0.8))
    bench.add("horn", BELOW, 28)
    bench.add("horn screws", ABOVE, 38, "2 small screws")
    return bench.steps


def _module(stage: Stage) -> list[Step]:
    bench = _Bench(stage.module_pieces(), "base")
    bench.step("servo", (0.5, -0.45, 1.3))
    bench.add("servo", ABOVE, 35)
    bench.add("servo screws", ABOVE, 60, "2 small screws")
    bench.add("link", ABOVE, 0, "link, with its\nsmall loop\nat the servo")
    bench.step("turntable", (-0.25, -1, 0.85))
    bench.add(["turntable", "horn", "horn screws"], ABOVE, 45, "turntable, with\nits arrow to\nthe front")

    bench.pieces = stage.module_pieces(Pose(opening=90))
    bench.step("door", (-1, -0.35, 1.5))
    bench.add("door", ABOVE, 28, "door,\nheld open")
    bench.step("house", (0.7, -1, 0.6))
    bench.add("house", ABOVE, 45)
    bench.add("house screws", BELOW, 45, "2 screws")

    bench.pieces = stage.module_pieces()
    bench.step("roof", (0.45, -1, 0.6))
    bench.add("car card", ABOVE, 75)
    bench.add("goat card", ABOVE, 75)
    bench.add("roof", ABOVE, 85)
    bench.add("roof screws", ABOVE, 115, "2 screws")
    bench.step("lamp", (0.75, 0.8, 0.8))
    bench.add("lamp", BEHIND, 22)
    bench.add("lamp wires", ABOVE, 0, "its wires go\ndown the column")
    bench.add("number", FRONT, 0, "")
    return bench.steps


def _console(stage: Stage) -> list[Step]:
    modules = {door: stage.module_on_the_console(door) for door in (1, 2, 3)}
    pieces = stage.console_pieces | {
        f"{name} {door}": piece for door in modules for name, piece in modules[door].items()
    }
    bench = _Bench(pieces, "left half")
    bench.step("halves", (0.45, 0.7, -1.2))
    bench.add("right half", RIGHT, 45)
    bench.add("seam screws", RIGHT, 95, "4 screws")

    bench.step("display", (-0.35, 0.8, -1.2))
    bench.add("display", INSIDE_THE_SLOPE, 0)
    bench.add("display bar", INSIDE_THE_SLOPE, 40, "bar, with\n2 screws")
    bench.add("display screws", INSIDE_THE_SLOPE, 55, "")
    bench.add("buzzer", BELOW, 0)
    bench.add("clock", BELOW, 0)
    bench.step("buttons", (0.1, 0.8, -1.2))
    for name in BUTTONS:
        outside, inside = (ABOVE, BELOW) if name in BUTTONS[:3] else (OUTSIDE_THE_SLOPE, INSIDE_THE_SLOPE)
        bench.add(name, outside, 0, name.removesuffix(" button"))
        bench.add(f"{name}'s nut", inside, 0, "")

    bench.step("modules", (0.35, -1, 0.7))
    for door, module in modules.items():
        far = 50 if door == 3 else 0
        bench.add(
            [f"{name} {door}" for name in module if name != "module screws"],
            ABOVE,
            far,
            "module" if far else "",
        )
        bench.add(f"module screws {door}", ABOVE, far + 30 if far else 0, "2 screws\neach" if far else "")
    bench.add(["Stick label", "Switch label"], OUTSIDE_THE_SLOPE, 0, "")

    bench.step("board", (0.1, 0.7, -1.3))
    bench.add(["board", "Pico", "plugs"], BELOW, 0, "carrier board")
    bench.add("board screws", BELOW, 45, "3 screws")
    bench.step("floor", (0.25, 0.8, -1))
    bench.add("left floor", BELOW, 0, "")
    bench.add("right floor", BELOW, 60, "floor")
    bench.add("floor screws", BELOW, 85, "8 screws")
    return bench.steps
