"""The whole box as pieces, each in its place and colour, with the doors in any pose."""

from dataclasses import dataclass, replace
from functools import cached_property

from build123d import Location, Pos, RectangleRounded, Rot

from .. import linkage, motion
from ..bought import SERVO_SCREW, SHAFT_SCREW
from ..design import Design
from ..draw import faces
from . import fittings
from .console import Console
from .fittings import PAPER
from .module import Module
from .pieces import Piece, meshed
from .solids import rod, slab

STEEL, BLACK, IVORY, SERVO_BLUE, GREEN = "#b9bec4", "#1c1c1f", "#f4f2ec", "#2f6fd6", "#1d7a45"
LINK_BLUE = "#2aa7c9"  # so that it stands out from the door
UNLIT = "#a8651a"
PRINT_COLOURS = {
    "base": faces.WALLS,
    "house": faces.WALLS,
    "door": faces.DOORS,
    "link": LINK_BLUE,
    "joiner": faces.GOLD,
    "display-bar": faces.GOLD,
    "roof": faces.GOLD,
    "turntable": faces.GOLD,
}
ON_THE_SHAFT = (
    "turntable",
    "horn",
    "horn screws",
    "shaft screw",
    "goat card",
    "car card",
    "goat card's tab",
    "car card's tab",
)
ON_THE_HINGE = ("door", "number")
BUTTONS = ("button 1", "button 2", "button 3", "Stick button", "Switch button")
Pieces = dict[str, Piece]


@dataclass(frozen=True)
class Pose:
    servo_angle: float = 0
    opening: float = 0


SHUT = Pose()


class Stage:
    def __init__(self, design: Design) -> None:
        self.design, self.module, self.console = design, Module(design), Console(design)
        self.printed = [*self.module.printed(), *self.console.printed()]
        self._prints = {
            part.name: Piece(part.name, meshed(part.solid), PRINT_COLOURS.get(part.name, faces.CONSOLE))
            for part in self.printed
        }

    def pose_at(self, servo_angle: float, too_long: float = 0) -> Pose:
        """With no hand on the door."""
        return Pose(servo_angle, linkage.opening(self.design, servo_angle, too_long))

    def module_pieces(self, pose: Pose = SHUT, door: int = 1) -> Pieces:
        """About its own shaft."""
        pieces, hinge = dict(self._module_at_rest), Pos(*self.design.module.hinge)
        pieces["number"] = replace(pieces["number"], picture=faces.number(door, self.design.module.number))
        pieces |= {name: pieces[name].moved(Rot(Z=pose.servo_angle)) for name in ON_THE_SHAFT}
        pieces |= {
            name: pieces[name].moved(hinge * Rot(Z=-pose.opening) * hinge.inverse()) for name in ON_THE_HINGE
        }
        bent = linkage.bent_link(self.design, pose.servo_angle, pose.opening)
        return pieces | {
            "link": replace(self._prints["link"], shape=meshed(self.module.link(bent.middle_line)))
        }

    def module_on_the_console(self, door: int, pose: Pose = SHUT) -> Pieces:
        shaft = Pos(*self.design.shafts[door - 1])
        return {name: piece.moved(shaft) for name, piece in self.module_pieces(pose, door).items()}

    def whole(self, poses: tuple[Pose, ...] = (SHUT, SHUT, SHUT)) -> list[Piece]:
        modules = [self.module_on_the_console(door, pose) for door, pose in enumerate(poses, start=1)]
        return [piece for pieces in (self.console_pieces, *modules) for piece in pieces.values()]

    @cached_property
    def _module_at_rest(self) -> Pieces:
        design, module = self.design, self.module
        width, height = design.module.card
        card = meshed(Pos(Y=height / 2) * fittings.box(width, height, -PAPER, 0))
        pieces = [
            *(self._prints[name] for name in ("base", "turntable", "door", "house", "roof")),
            Piece("servo", meshed(fittings.servo(design)), SERVO_BLUE),
            Piece("horn", meshed(fittings.horn(design)), IVORY, module.horn_place()),
            Piece("lamp", meshed(fittings.lamp()), UNLIT, module.lamp_place()),
            Piece("lamp wires", meshed(rod(2, -7, module.roof_top + 4, module.lamp_wires)), BLACK),
            Piece("number", meshed(rod(design.module.number / 2, 0, PAPER)), IVORY, module.number_place()),
            *(
                Piece(
                    f"{prize} card", card, IVORY, module.card_place(prize), faces.card(design.module, prize)
                )
                for prize in motion.PRIZES
            ),
            *(Piece(f"{prize} card's tab", meshed(module.card_tab(prize)), IVORY) for prize in motion.PRIZES),
            Piece("servo screws", meshed(fittings.screws(design, module.servo_seats(), SERVO_SCREW)), STEEL),
            Piece("horn screws", meshed(fittings.screws(design, module.horn_seats(), SERVO_SCREW)), STEEL),
            Piece(
                "shaft screw",
                meshed(fittings.screws(design, [module.horn_place() * Pos(Z=-1)], SHAFT_SCREW)),
                STEEL,
            ),
            self._screws("house", module.house_seats()),
            self._screws("roof", module.roof_seats()),
            self._screws("module", module.ear_seats()),
        ]
        return {piece.name: piece for piece in pieces}

    @cached_property
    def console_pieces(self) -> Pieces:
        design, console, sizes = self.design, self.console, self.design.console
        button, nut = meshed(fittings.button(design)), meshed(fittings.nut(design))
        colours = [IVORY] * 3 + [look.colour for look in faces.CHOICES]
        label = meshed(slab(RectangleRounded(*sizes.label, faces.LABEL_CORNER), 0, PAPER))
        labels = zip(
            ("Stick label", "Switch label"),
            console.label_places(),
            faces.choice_labels(sizes.label),
            strict=True,
        )
        floors = zip(("right floor", "left floor"), console.floor_places(), strict=True)
        pieces = [
            replace(self._prints["console-left"], name="left half"),
            replace(self._prints["console-right"], name="right half"),
            self._prints["joiner"],
            replace(self._prints["display-bar"], name="display bar"),
            *(replace(self._prints["floor"], name=name, place=place) for name, place in floors),
            *(Piece(name, label, faces.CONSOLE, place, picture) for name, place, picture in labels),
            Piece(
                "display",
                meshed(fittings.display(design)),
                BLACK,
                console.on_the_slope(0) * Pos(Z=-sizes.wall),
            ),
            Piece("buzzer", meshed(fittings.buzzer()), BLACK, Pos(*sizes.buzzer, -sizes.wall)),
            Piece("clock", meshed(fittings.clock()), SERVO_BLUE, Pos(*sizes.clock, -sizes.wall)),
            Piece("board", meshed(fittings.board()), GREEN, console.board_place()),
            Piece("Pico", meshed(fittings.pico()), GREEN, console.board_place()),
            Piece("sockets", meshed(fittings.sockets(design)), BLACK, console.board_place()),
            Piece("plugs", meshed(fittings.plugs()), STEEL, console.board_place()),
            self._screws("joiner", console.joiner_seats()),
            self._screws("display", console.display_seats()),
            self._screws("board", console.board_seats()),
            self._screws("floor", console.floor_seats()),
        ]
        for name, colour, place in zip(BUTTONS, colours, console.button_places(), strict=True):
            pieces += [Piece(name, button, colour, place), Piece(f"{name}'s nut", nut, BLACK, place)]
        return {piece.name: piece for piece in pieces}

    def _screws(self, for_what: str, seats: list[Location]) -> Piece:
        return Piece(f"{for_what} screws", meshed(fittings.screws(self.design, seats)), STEEL)
