"""What a player can see of the cards, found by casting rays from them to the eye."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
import trimesh
from build123d import Pos
from numpy.typing import NDArray

from .. import linkage, motion
from ..draw import faces
from .pieces import Piece, matrix, triangles
from .stage import ON_THE_SHAFT, Stage

Spots = NDArray[np.float64]
# Where someone who peeks may be, in degrees and mm. The lowest look along the gap under the door.
AROUND, UP, NEAR_AND_FAR = range(0, 360, 6), (-2, 0, 2, *range(10, 81, 10)), (150, 1000)
SERVO_STEP = 2
LEAST_SEEN = 0.9  # of the right prize
# A player's eyes are this far in front of the box, and sitting or standing, this far above the table.
PLAYER_DISTANCE, PLAYER_HEIGHTS, EYES_APART = 400, (250, 450), 64


def wrong_prize(stage: Stage) -> Iterator[str]:
    """From nowhere, however early the door opens, and with the turntable at its lowest or its highest."""
    design, spots = stage.design, _whole_card(stage, spacing=2.5)
    directions = np.array([_direction(around, up) for around, up in product(AROUND, UP)])
    eyes = np.concatenate([far * directions for far in NEAR_AND_FAR])
    eyes[:, 2] += stage.module.floor_top
    out_at_rest = design.tolerance.angle + motion.half_tooth(design.servo)
    for angle in motion.both_ways(motion.whole_travel(design.servo), SERVO_STEP):
        pieces = stage.module_pieces(stage.pose_at(angle, -linkage.slack(design)))
        is_closed = abs(angle) <= out_at_rest
        hidden = [prize for prize in motion.PRIZES if is_closed or motion.SIDE[prize] * angle < 0]
        for lift in (-design.tolerance.reach, design.tolerance.reach):
            lifted = pieces | {name: pieces[name].moved(Pos(Z=lift)) for name in ON_THE_SHAFT}
            scene = _scene(list(lifted.values()))
            for prize in hidden:
                if _seen(scene, lifted[f"{prize} card"], spots, eyes).any():
                    yield f"the {prize} shows " + (
                        "in a closed module" if is_closed else "when it should not"
                    )


def share_seen(stage: Stage) -> float:
    """The least of an open door's prize that a player sees, with the servo off its mark and the door slow."""
    design, shares = stage.design, []
    centre, spots = faces.prize_centre(design.module), _whole_card(stage, spacing=0.7)
    picture = spots[np.hypot(*(spots[:, :2] - centre).T) <= design.module.prize / 2]
    players = [
        np.array(
            [(side * EYES_APART / 2, -PLAYER_DISTANCE, height - design.console.height) for side in (-1, 1)]
        )
        for height in PLAYER_HEIGHTS
    ]
    for prize, error in product(motion.PRIZES, (-design.tolerance.angle, design.tolerance.angle)):
        pose = stage.pose_at(motion.SIDE[prize] * design.module.turn + error, linkage.slack(design))
        pieces = stage.whole((pose, pose, pose))
        scene, cards = _scene(pieces), [piece for piece in pieces if piece.name == f"{prize} card"]
        shares += [float(_seen(scene, card, picture, eyes).mean()) for card, eyes in product(cards, players)]
    return min(shares)


def right_prize(stage: Stage) -> Iterator[str]:
    if share_seen(stage) < LEAST_SEEN:
        yield "an open door does not show enough of its prize"


def _whole_card(stage: Stage, spacing: float) -> Spots:
    """Spots just in front of its face, this far apart."""
    width, height = stage.design.module.card
    across, up = (
        np.linspace(low, high, round((high - low) / spacing))
        for low, high in ((-width / 2, width / 2), (0.1, height))
    )
    return np.array([(x, y, 0.05) for x, y in product(across, up)])


def _scene(pieces: list[Piece]) -> trimesh.Trimesh:
    return trimesh.util.concatenate([triangles(piece.solid) for piece in pieces])


def _seen(scene: trimesh.Trimesh, card: Piece, spots: Spots, eyes: Spots) -> NDArray[np.bool_]:
    """For each spot, whether any of the eyes sees it. The eyes are outside the scene, so no ray need end."""
    place = np.array(matrix(card.place))
    starts = np.repeat(spots @ place[:, :3].T + place[:, 3], len(eyes), axis=0)
    towards_the_eye = np.tile(eyes, (len(spots), 1)) - starts
    is_hidden = towards_the_eye @ place[:, 2] <= 0  # The back of a card is blank.
    if not is_hidden.all():
        is_hidden[~is_hidden] = scene.ray.intersects_any(starts[~is_hidden], towards_the_eye[~is_hidden])
    return np.asarray(~is_hidden.reshape(len(spots), len(eyes)).all(axis=1))


def _direction(around: float, up: float) -> Spots:
    around, up = math.radians(around), math.radians(up)
    return np.array([math.cos(up) * math.cos(around), math.cos(up) * math.sin(around), math.sin(up)])
