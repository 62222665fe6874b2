"""Pages to print at true size. Each fits both A4 and Letter."""

from dataclasses import dataclass
from itertools import count, product

from montybox_fw.games import rules

from .. import circuit, motion
from ..circuit import Step
from ..design import Design
from ..flap import Flap
from ..shapes import Point, rectangle
from . import carton, faces
from .canvas import BLUE, GREY, Drawing, Text, area, bounds, dashed, line, place

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}
TILE = (250, 164)
RULER = 100
LABEL = (60, 13)
LABELS_IN_A_ROW = 4
GAP = 4
LANGUAGES = ("en", "de", "es", "fr")


@dataclass(frozen=True)
class Template:
    title: str
    note: str
    drawing: Drawing


def stage(design: Design) -> list[Template]:
    module, size = design.module, design.console.label
    numbers = [faces.number(door, module.number) for door in rules.DOORS]
    cards = _in_rows([faces.card(module, prize) for prize in motion.PRIZES for _ in rules.DOORS], 3)
    labels = [label for code in LANGUAGES for label in faces.choice_labels(size, code)]
    return [
        Template(
            "The stage: prizes and numbers",
            "Print on thick card, or glue to the printed side of a cereal box. Cut out each with its tab.",
            [*cards, *place(_in_rows(numbers, 1), (3.3 * module.card[0], 30))],
        ),
        Template(
            "The stage: labels",
            "Cut out the pair in your language. The translations are model-made.",
            _in_rows(labels, 2),
        ),
        Template(
            "The stage: cards for your own prizes",
            "Keep each picture inside its dashed circle.",
            _in_rows([faces.card(module, None)] * 6, 3),
        ),
    ]


def wire_labels() -> list[Template]:
    fold = "Fold each round its wire on the dashed line, near the breadboard's end, and glue it to itself."
    instead = "Only with an adapter for the servos. These take the place of the red wires' labels."
    return [
        Template("Wire labels", fold, _flags(circuit.steps())),
        Template("Wire labels for the adapter", instead, _flags([circuit.own_supply()])),
    ]


def _flags(steps: list[Step]) -> Drawing:
    """Each says the same on both halves, so that it can be read from either side."""
    leads = [(device, lead) for step in steps for device in step.devices for lead in device.leads]
    (width, height), drawing = LABEL, Drawing()
    for index, (device, lead) in enumerate(leads):
        row, column = divmod(index, LABELS_IN_A_ROW)
        flag: Drawing = [area(rectangle(width, height)), dashed(line((0, -height / 2), (0, height / 2)))]
        for x in (-width / 4, width / 4):
            flag += [
                Text((x, 2.6), device.name, 3),
                Text((x, -1), lead.name.replace("−", "-"), 2.8, colour=GREY),
                Text((x, -5), str(lead.hole).replace("−", "-"), 3.4, bold=True),
            ]
        drawing += place(flag, (column * width, -row * height))
    return drawing


def flaps(design: Design, flap: Flap) -> list[Template]:
    cards: Drawing = []
    for column, (row, prize) in product(range(3), enumerate(motion.PRIZES)):
        foot = dashed(line((-flap.card / 2, -flap.card / 2), (flap.card / 2, -flap.card / 2)), BLUE)
        card: Drawing = [
            area(rectangle(flap.card, flap.card), faces.GROUNDS[prize][0], None),
            area(rectangle(flap.card, flap.card + 10, (0, -5))),
            foot,
            *faces.artwork(prize, flap.card - 2),
        ]
        cards += place(card, (column * (flap.card + 10), row * (flap.card + 20)))

    panel: Drawing = [area(rectangle(*flap.panel)), *map(area, flap.panel_holes(design))]
    for name, (x, y) in flap.buttons().items():
        beside = (
            (x - design.button.hole / 2 - 10, y - 5)
            if name.isdigit()
            else (x, y - design.button.hole / 2 - 11)
        )
        panel.append(Text(beside, name, 14 if name.isdigit() else 8, bold=True))
    panel.append(Text((0, -43), "display, if you have one", 2.5, colour=GREY))
    note = (
        f"Glue it on a box at least {design.button.depth + 5:g} mm deep. Cut out the buttons, and pierce "
        "the lamps."
    )
    return [
        Template("Flap box: buttons and lamps", note, panel),
        Template(
            "Flap box: cards",
            "Glue to thin card and cut out. Fold each foot back on the dashed line.",
            cards,
        ),
        *(
            Template(
                f"Flap box: the front of door {door}, and its flap",
                "Glue both to a cereal box, and cut out. The front's foot is level with the carton's floor.",
                carton.front_and_flap(flap, door),
            )
            for door in rules.DOORS
        ),
    ]


def pages(templates: list[Template], paper: Point) -> list[Drawing]:
    corner = ((paper[0] - TILE[0]) / 2, (paper[1] - TILE[1]) / 2)
    return [place(_page(template), corner) for template in templates]


def _in_rows(drawings: list[Drawing], across: int) -> Drawing:
    left, bottom, right, top = bounds(drawings[0])
    spots = (
        (index % across * (right - left + GAP), -(index // across) * (top - bottom + GAP))
        for index in count()
    )
    return [item for drawing, at in zip(drawings, spots, strict=False) for item in place(drawing, at)]


def _page(template: Template) -> Drawing:
    (width, height), (left, bottom, right, top) = TILE, bounds(template.drawing)
    return [
        *place(template.drawing, ((width - left - right) / 2, (height - bottom - top) / 2)),
        Text((0, height + 8), template.title, 5, "start", bold=True),
        Text((0, height + 3), template.note, 3.2, "start"),
        *_rulers(),
    ]


def _rulers() -> Drawing:
    """Two, since a printer can shrink one way only."""
    ticks = (line((x, -1), (x, 1)) for x in range(0, RULER + 1, 10))
    ruler: Drawing = [line((0, 0), (RULER, 0)), *ticks]
    check = f"Print at 100% (actual size). Both rulers must measure {RULER} mm."
    return [
        *place(ruler, (0, -7)),
        *place(ruler, (-5, 0), turn=90),
        Text((RULER + 5, -8), check, 3.2, "start"),
    ]
