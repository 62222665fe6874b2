"""A piece is one thing in the finished box, printed or bought, as a mesh that is quick to move and test."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import trimesh
from build123d import Location, Part
from manifold3d import Manifold, Mesh

from ..draw.canvas import Drawing
from ..faults import DesignFault

FACET_ERROR = 0.02  # how far a mesh may lie from a curved face, in mm
FACET_ANGLE = 0.18  # in radians
TOUCHING = 0.05  # mm³. Faces that only rest on each other can overlap by this much as meshes.


@dataclass(frozen=True)
class Piece:
    name: str
    shape: Manifold
    colour: str
    place: Location = Location()
    picture: Drawing | None = None  # on the face that its shape turns to +z
    glows: bool = False

    def moved(self, by: Location) -> "Piece":
        return replace(self, place=by * self.place)

    @cached_property
    def solid(self) -> Manifold:
        """Where it stands."""
        return self.shape.transform(matrix(self.place))

    def hits(self, other: "Piece") -> bool:
        ours, theirs = self.solid.bounding_box(), other.solid.bounding_box()
        if any(ours[axis] >= theirs[axis + 3] or theirs[axis] >= ours[axis + 3] for axis in range(3)):
            return False
        return bool((self.solid ^ other.solid).volume() > TOUCHING)


def meshed(solid: Part) -> Manifold:
    corners, triangles = solid.tessellate(FACET_ERROR, FACET_ANGLE)
    mesh = trimesh.Trimesh([tuple(corner) for corner in corners], triangles)
    mesh.merge_vertices(digits_vertex=4)
    shape = Manifold(Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)))
    if shape.is_empty():
        raise DesignFault("a part has holes in its surface")
    return shape


def triangles(shape: Manifold) -> trimesh.Trimesh:
    mesh = shape.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)


def matrix(place: Location) -> list[list[float]]:
    transform = place.wrapped.Transformation()
    return [[transform.Value(row, column) for column in (1, 2, 3, 4)] for row in (1, 2, 3)]
