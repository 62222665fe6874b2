"""The guides' tables. Each replaces what stands between its markers in a page of prose."""

import re

from montybox.device import header
from montybox_fw.formats import wiring
from montybox_fw.games import rules

from . import motion, shopping
from .circuit import Hole, Step
from .design import Design

MARKED = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
# In the build guide, a rung is a heading such as "## Rung 1: ...", and a step ends its title with ", 5 min."
RUNG = re.compile(r"^## Rung \d.*?(?=^## |\Z)", re.DOTALL | re.MULTILINE)
STEP = re.compile(r"^\d+\. \*\*(.*?)\*\*", re.MULTILINE)
RUNGS = (
    "A Pico and five buttons on a breadboard, with the page as its doors",
    "The flap box, in a carton",
    "The full box, cut by a laser",
)


def fill(page: str, tables: dict[str, str]) -> str:
    return MARKED.sub(lambda found: f"{found[1]}\n{tables[found[2]]}\n\n{found[3]}", page)


def table(*rows: tuple[object, ...]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def connections(step: Step) -> str:
    rows: list[tuple[str, str, str]] = []
    for link in step.links:
        first, second = link.ends
        rows.append((link.kind[0].upper() + link.kind[1:], f"{first} and {second}", _pin(first)))
    rows += [
        (f"{d.name}, {lead.name}", str(lead.hole), _pin(lead.hole)) for d in step.devices for lead in d.leads
    ]
    return table(("What", "Breadboard hole", "Header pin"), *rows)


def by_header_pin(steps: list[Step]) -> str:
    uses: dict[int, str] = {}
    for step in steps:
        leads = {lead.hole: f"{device.name}, {lead.name}" for device in step.devices for lead in device.leads}
        for link in step.links:
            first, second = link.ends
            onward = [name for hole, name in leads.items() if hole.row == second.row and not hole.on_rail]
            leads[first] = (
                f"{onward[0]}, through a {link.kind}" if onward else f"The {second}, for the {step.name}"
            )
        for hole, name in leads.items():
            if hole.pin:
                uses[hole.pin] = f"{uses[hole.pin]}; {name}" if hole.pin in uses else name
    rows = [(pin, header.PIN_NAMES[pin], uses[pin]) for pin in sorted(uses)]
    return table(("Header pin", "Name", "Goes to"), *rows)


def minutes_of_rungs(guide: str) -> list[int]:
    def minutes(title: str) -> int:
        if not (found := re.search(r", (\d+) min\.$", title)):
            raise ValueError(f"the step '{title}' has no time")
        return int(found[1])

    return [sum(map(minutes, STEP.findall(rung))) for rung in RUNG.findall(guide)]


def ladder(guide: str, bought: list[shopping.Item]) -> str:
    rows = [
        (f"{number}. {what}", _duration(minutes), f"${shopping.total(bought, group):.0f}")
        for number, what, group, minutes in zip(
            (1, 2, 3), RUNGS, shopping.RUNGS, minutes_of_rungs(guide), strict=True
        )
    ]
    return table(("Rung", "Time that it adds (an estimate)", "Cost that it adds (an estimate)"), *rows)


def computed(design: Design) -> str:
    door, servo, slip = design.door, design.servo, design.tolerance
    goat, car = (wiring.DEFAULT_PULSES[prize] for prize in motion.PRIZES)
    width, depth = 2 * (design.half_width + design.thickness), design.depth + design.console_depth
    default = motion.angle_of(servo, wiring.DEFAULT_PULSES[rules.CAR])
    return table(
        ("What", "Computed"),
        (
            f"Outside, in {design.thickness:g} mm sheet",
            f"{width:g} wide, {design.height:g} high, {depth:g} mm deep",
        ),
        ("Fasteners", f"{shopping.fasteners(design)}, counting the screws that come with the servos"),
        (
            "Errors that still show the right picture whole and hide the other",
            f"±{slip.angle:g}° at the servo, with the disc {slip.centre:g} mm off centre",
        ),
        (
            "Errors at which the disc still touches nothing",
            f"{slip.wobble:g} mm of wobble, with a servo {slip.reach:g} mm taller or shorter than stated",
        ),
        (
            f"The default pulses, {goat} and {car} µs",
            f"±{default:.0f}°, at {servo.microseconds_per_degree:.1f} µs a degree",
        ),
        (
            f"The firmware's limits, {wiring.MIN_PULSE} and {wiring.MAX_PULSE} µs",
            f"±{motion.furthest_angle(servo):.1f}°, where a disc at the end of its gauge needs "
            f"{door.turn + door.gauge_angle - slip.angle:g}°",
        ),
        ("Torque to start the disc", f"{motion.torque(design):.0f} mN·m, of an SG90's {servo.torque:g}"),
    )


def _duration(minutes: int) -> str:
    hours, minutes = divmod(minutes, 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{minutes} min"] * bool(minutes))


def _pin(hole: Hole) -> str:
    return f"{hole.pin} ({header.PIN_NAMES[hole.pin]})" if hole.pin else ""
