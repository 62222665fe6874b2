"""The guide's shaded pictures: the finished box, each step of assembly, and a round in motion."""

import io
from dataclasses import replace
from functools import cache
from itertools import groupby

import numpy as np
from build123d import Pos
from PIL import Image, ImageDraw, ImageFont

from montybox_fw.formats.wiring import DEFAULT_PULSES
from montybox_fw.games import rules

from .. import motion, one_round
from ..design import Design
from ..draw.canvas import BLUE, INK, WHITE, Text
from ..one_round import Frame
from . import assembly, render
from .module import FONT
from .pieces import Piece, triangles
from .stage import BUTTONS, UNLIT, Stage

FOLDER = "docs/renders"
PRESSED_BY = 3  # mm
CAPTION_HEIGHT = 56
SCREEN_LIGHT = "#dff4ff"


def make(design: Design) -> dict[str, bytes]:
    stage, film = Stage(design), one_round.frames()
    files = {f"{FOLDER}/{step.name}.jpg": _as_jpeg(step_picture(step)) for step in assembly.steps(stage)}
    return files | {
        f"{FOLDER}/finished.jpg": _as_jpeg(finished(stage, film)),
        f"{FOLDER}/round.gif": animation(stage, film),
    }


def finished(stage: Stage, film: list[Frame]) -> Image.Image:
    """At the moment of the round when the player's new door shows the car."""
    car = DEFAULT_PULSES[rules.CAR]
    pieces = box_in(stage, next(frame for frame in film if car in frame.pulses and "You win" in frame.words))
    return render.shaded(pieces, render.camera_for(pieces, (0.16, -1, 0.4), (1200, 860), (0.9, 0.88)))


def animation(stage: Stage, film: list[Frame]) -> bytes:
    camera = render.camera_for(box_in(stage, film[0]), (0.12, -1, 0.4), (600, 420), (0.9, 0.92))
    draw = cache(lambda frame: _captioned(render.shaded(box_in(stage, frame), camera), frame))
    stills = [(draw(frame), len(list(same)) * one_round.FRAME_MS) for frame, same in groupby(film)]
    # With one palette for all, what does not move is stored once.
    palette = Image.fromarray(np.concatenate([still for still, _ in stills[::6]])).quantize(
        255, Image.Quantize.FASTOCTREE
    )
    first, *rest = (still.quantize(palette=palette, dither=Image.Dither.NONE) for still, _ in stills)
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=[ms for _, ms in stills], loop=0)
    return file.getvalue()


def box_in(stage: Stage, frame: Frame) -> list[Piece]:
    """Each servo stands where its pulse puts it, and its link takes the door along."""
    pieces: list[Piece] = []
    for door, (pulse, is_lit) in enumerate(zip(frame.pulses, frame.lamps, strict=True), start=1):
        module = stage.module_on_the_console(door, stage.pose_at(motion.angle_of(stage.design.servo, pulse)))
        module["lamp"] = replace(module["lamp"], glows=is_lit, colour=render.GLOW if is_lit else UNLIT)
        pieces += module.values()
    console = dict(stage.console_pieces)
    rows = [
        Text((-11, 4.4 - 1.5 * row), words, 1.7, "start", SCREEN_LIGHT, True)
        for row, words in enumerate(frame.words)
    ]
    console["display"] = replace(console["display"], picture=[*rows])
    if frame.pressed:
        button = console[BUTTONS[frame.pressed - 1]]
        console[button.name] = replace(button, place=button.place * Pos(Z=-PRESSED_BY))
    return [*pieces, *console.values()]


def step_picture(step: assembly.AssemblyStep) -> Image.Image:
    groups = [
        [piece.moved(step.lying * Pos(*(move.far * part for part in move.way))) for piece in move.pieces]
        for move in step.moves
    ]
    pieces = [
        *(piece.moved(step.lying) for piece in step.onto),
        *(piece for group in groups for piece in group),
    ]
    camera = render.camera_for(pieces, step.seen_from, (1000, 620), (0.72, 0.9))
    picture = render.shaded(pieces, camera, on_a_table=False)
    named = [(move.name, group[0]) for move, group in zip(step.moves, groups, strict=True) if move.name]
    _name_pieces(picture, [(name, camera.pixels(_spot_on(piece))[0]) for name, piece in named])
    return picture


def _spot_on(piece: Piece) -> render.Vector:
    """A point on it near its middle. Of a set of screws, it is on the one furthest to the right."""
    mesh = triangles(max(piece.solid.decompose(), key=lambda part: part.bounding_box()[3]))
    nearest = np.linalg.norm(mesh.triangles_center - mesh.bounds.mean(axis=0), axis=1).argmin()
    return np.array([mesh.triangles_center[nearest]])


def _name_pieces(picture: Image.Image, spots: list[tuple[str, render.Vector]]) -> None:
    """Each name stands at the nearer edge, with a line to its piece."""
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(FONT, 19)
    for is_left in (True, False):
        lowest = 0.0
        ours = [(name, spot) for name, spot in spots if (spot[0] < picture.width / 2) == is_left]
        for name, (x, y) in sorted(ours, key=lambda each: each[1][1]):
            at = (14 if is_left else picture.width - 14, max(y - 45, lowest + 14))
            anchor = "la" if is_left else "ra"
            left, top, right, lowest = pen.multiline_textbbox(at, name, font, anchor)
            start = (right + 6 if is_left else left - 6, (top + lowest) / 2)
            for colour, width in ((WHITE, 5), (BLUE, 2)):
                pen.line([start, (x, y)], colour, width)
            pen.circle((x, y), 5, BLUE, WHITE, 2)
            pen.multiline_text(at, name, INK, font, anchor, stroke_width=3, stroke_fill=render.BACKDROP)


def _captioned(picture: Image.Image, frame: Frame) -> Image.Image:
    """The display is too small to read at this size, so its words are repeated underneath."""
    whole = Image.new("RGB", (picture.width, picture.height + CAPTION_HEIGHT), "#10141a")
    whole.paste(picture)
    words = "  ".join(filter(None, frame.words[1:4]))
    middle = (picture.width / 2, picture.height + CAPTION_HEIGHT / 2)
    ImageDraw.Draw(whole).text(middle, words, SCREEN_LIGHT, ImageFont.truetype(FONT, 24), "mm")
    return whole


def _as_jpeg(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=88, subsampling=0, optimize=True)
    return file.getvalue()
