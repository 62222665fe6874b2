"""Shaded pictures of pieces, by VTK."""

from dataclasses import dataclass

import numpy as np
import pypdfium2
import pyvista
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter

from ..draw import canvas, formats
from .pieces import Piece, matrix, triangles

Vector = NDArray[np.float64]
FIELD_OF_VIEW = 24  # degrees, from side to side
PIXELS_IN_A_MM = 10  # of a printed paper
LARGER = 2
CREASE = 35  # Faces that meet at a greater angle get a line between them.
BACKDROP, SHADOW, GLOW = "#fbf8f1", "#a79e90", "#fffbe0"


@dataclass(frozen=True)
class Camera:
    eye: Vector
    target: Vector
    size: tuple[int, int]

    def axes(self) -> Vector:
        """Right, up and ahead."""
        ahead = _unit(self.target - self.eye)
        right = _unit(np.cross(ahead, (0, 0, 1)))
        return np.array([right, np.cross(right, ahead), ahead])

    def pixels(self, points: Vector) -> Vector:
        right, up, ahead = self.axes() @ (points - self.eye).T
        scale = self.size[0] / 2 / np.tan(np.radians(FIELD_OF_VIEW / 2)) / ahead
        return np.column_stack([self.size[0] / 2 + right * scale, self.size[1] / 2 - up * scale])


def camera_for(
    pieces: list[Piece], seen_from: tuple[float, ...], size: tuple[int, int], fill: tuple[float, float]
) -> Camera:
    """It has the pieces in the middle, taking at most these shares of its width and height."""
    points = np.concatenate([triangles(piece.solid).vertices for piece in pieces])
    target, distance, back = points.mean(axis=0), 3 * np.ptp(points), _unit(np.array(seen_from))
    for _ in range(8):  # Perspective shifts the picture with each correction.
        camera = Camera(target + distance * back, target, size)
        pixels = camera.pixels(points)
        off_centre = (pixels.min(axis=0) + pixels.max(axis=0) - size) / 2 * (1, -1)
        target = target + off_centre @ camera.axes()[:2] * distance * np.radians(FIELD_OF_VIEW) / size[0]
        distance *= (np.ptp(pixels, axis=0) / size / fill).max()
    return camera


def shaded(pieces: list[Piece], camera: Camera, on_a_table: bool = True) -> Image.Image:
    """It is drawn larger and then shrunk, which smooths the edges."""
    right, up, ahead = camera.axes()
    scene = pyvista.Plotter(
        off_screen=True, window_size=[LARGER * side for side in camera.size], lighting="none"
    )
    scene.set_background(BACKDROP)
    for towards, strength in (
        (-ahead, 0.3),
        (0.9 * up - 0.6 * right - ahead, 0.5),
        (right - 0.3 * ahead, 0.1),
    ):
        scene.add_light(pyvista.Light(position=towards, focal_point=(0, 0, 0), intensity=strength))
    for piece in pieces:
        mesh = pyvista.wrap(triangles(piece.solid))
        surface = {"ambient": 0.36, "specular": 0.15, "specular_power": 20, "lighting": not piece.glows}
        scene.add_mesh(mesh, color=piece.colour, smooth_shading=True, split_sharp_edges=True, **surface)
        edges = mesh.extract_feature_edges(
            CREASE, boundary_edges=False, non_manifold_edges=False, manifold_edges=False
        )
        if edges.n_cells:
            darker = [part * 2 // 5 for part in ImageColor.getrgb(piece.colour)]
            scene.add_mesh(
                edges.translate(-0.15 * ahead), color=darker, line_width=0.9 * LARGER, lighting=False
            )
        if piece.picture:
            paper, ink = _picture(piece, piece.picture)
            scene.add_mesh(paper, texture=ink, ambient=0.45)
    scene.camera_position = [camera.eye, camera.target, (0, 0, 1)]
    scene.camera.SetUseHorizontalViewAngle(True)
    scene.camera.view_angle = FIELD_OF_VIEW
    scene.reset_camera_clipping_range()
    drawn = Image.fromarray(scene.screenshot(transparent_background=True))
    scene.close()
    backdrop = _shadow(pieces, camera) if on_a_table else Image.new("RGBA", camera.size, BACKDROP)
    picture = Image.alpha_composite(backdrop, drawn.resize(camera.size, Image.Resampling.LANCZOS))
    return _with_glow(picture, [piece for piece in pieces if piece.glows], camera).convert("RGB")


def _picture(piece: Piece, drawing: canvas.Drawing) -> tuple[pyvista.PolyData, pyvista.Texture]:
    """As it would be printed, a hair above the piece's face. Where it has no ink, the piece shows."""
    left, bottom, _, right, top, face = piece.shape.bounding_box()
    page = formats.pdf([canvas.place(drawing, (-left, -bottom))], (right - left, top - bottom), piece.name)
    printed = pypdfium2.PdfDocument(page)[0].render(scale=PIXELS_IN_A_MM * 25.4 / 72, fill_color=(0, 0, 0, 0))
    ink = pyvista.Texture(np.asarray(printed.to_pil().convert("RGBA")))
    ink.interpolate = ink.mipmap = True
    paper = pyvista.Plane(
        center=((left + right) / 2, (bottom + top) / 2, face + 0.05), i_size=right - left, j_size=top - bottom
    )
    return paper.transform(np.array([*matrix(piece.place), (0, 0, 0, 1)]), inplace=False), ink


def _shadow(pieces: list[Piece], camera: Camera) -> Image.Image:
    """The backdrop, darkened round the foot of the console."""
    corners = np.array([piece.solid.bounding_box() for piece in pieces if piece.name.endswith("half")])
    (left, front, table), (right, back, _) = corners[:, :3].min(axis=0), corners[:, 3:].max(axis=0)
    foot = np.array(
        [
            (left - 2, front - 3, table),
            (right + 12, front - 3, table),
            (right + 20, back, table),
            (left, back, table),
        ]
    )
    backdrop = Image.new("RGBA", camera.size, BACKDROP)
    ImageDraw.Draw(backdrop).polygon([tuple(point) for point in camera.pixels(foot)], SHADOW)
    return backdrop.filter(ImageFilter.GaussianBlur(camera.size[0] / 90))


def _with_glow(picture: Image.Image, lamps: list[Piece], camera: Camera) -> Image.Image:
    """A halo round the tip of each lit lamp."""
    halos, radius = Image.new("L", picture.size), picture.width / 55
    for lamp in lamps:
        tip = np.array(matrix(lamp.place)) @ (0, 0, lamp.shape.bounding_box()[5], 1)
        ImageDraw.Draw(halos).circle(tuple(camera.pixels(tip[np.newaxis])[0]), radius, 255)
    return Image.composite(
        Image.new("RGBA", picture.size, GLOW), picture, halos.filter(ImageFilter.GaussianBlur(radius / 2))
    )


def _unit(vector: Vector) -> Vector:
    return vector / np.linalg.norm(vector)
