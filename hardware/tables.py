"""The guides' tables. Each replaces what stands between its markers in a page of prose."""

import re

from montybox import wiring
from montybox_fw.formats import settings
from montybox_fw.games import rules

from . import checks, circuit, motion, shopping
from .circuit import Hole, Step
from .design import Design

MARKED = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def fill(page: str, tables: dict[str, str]) -> str:
    return MARKED.sub(lambda found: f"{found[1]}\n{tables[found[2]]}\n\n{found[3]}", page)


def table(*rows: tuple[object, ...]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def connections(step: Step) -> str:
    rows: list[tuple[str, str, str]] = []
    for link in step.links:
        first, second = link.ends
        ends = f"{first} and {second}"
        if link.kind == circuit.CAPACITOR:
            ends = f"long leg in {first}, striped side in {second}"
        rows.append((link.kind[0].upper() + link.kind[1:], ends, _pin(first)))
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
        uses |= {hole.pin: name for hole, name in leads.items() if hole.pin}
    rows = [(pin, wiring.PIN_NAMES[pin], uses[pin]) for pin in sorted(uses)]
    return table(("Header pin", "Name", "Goes to"), *rows)


def costs(bought: list[shopping.Item]) -> str:
    groups = {
        shopping.ELECTRONICS: "Electronics",
        shopping.OPTIONAL: "Optional buzzer, display and power adapter",
        shopping.MECHANISM: "Card, thread, bolts and glue",
        shopping.BOX: "Plywood (scrap card is free)",
    }
    rows = [(name, f"{shopping.total(bought, group):.0f}") for group, name in groups.items()]
    return table(("Parts", "Estimate in US dollars"), *rows)


def computed(design: Design) -> str:
    door, servo, slip = design.door, design.servo, design.tolerance
    smooth, rough = (motion.torque(door, friction) for friction in (motion.SMOOTH, motion.ROUGH))
    opens, clears = (motion.angle_for(door, f(door)) for f in (motion.lift_to_open, motion.lift_to_clear))
    goat, car = (settings.DEFAULT_PULSES[prize] for prize in motion.PRIZES)
    width, depth = 2 * (design.half_width + design.thickness), design.depth + design.console_depth
    default = motion.angle_of(servo, settings.DEFAULT_PULSES[rules.CAR])
    return table(
        ("What", "Computed"),
        (
            f"Outside, in {design.thickness:g} mm sheet",
            f"{width:g} wide, {design.height:g} high, {depth:g} mm deep",
        ),
        ("The window", f"starts to open at {opens:.0f}° and is clear at {clears:.0f}°"),
        (
            f"Lift at {door.turn:g}°",
            f"{motion.lift(door, door.turn):.1f} mm, where {motion.lift_to_clear(door):g} clears the window",
        ),
        (
            "Errors that still show the right picture whole and hide the wrong one",
            f"±{slip.angle:g}° at the servo, with ±{slip.length:g} mm in each of "
            "the thread, its hole and the eyelet",
        ),
        (
            f"The default pulses, {goat} and {car} µs",
            f"±{default:.0f}°, at {servo.microseconds_per_degree:.1f} µs a degree",
        ),
        (
            f"The firmware's limits, {settings.MIN_PULSE} and {settings.MAX_PULSE} µs",
            f"±{motion.furthest_angle(servo):.1f}°; with those errors the shutter stops "
            f"{checks.headroom(design):.0f} mm short of the eyelet",
        ),
        (
            f"Torque, assuming friction of {motion.SMOOTH} (smooth eyelet) or {motion.ROUGH} (rough) "
            f"and {motion.DRAG - 1:.0%} drag in the channel",
            f"{smooth:.0f} or {rough:.0f} mN·m; an SG90's {servo.torque:g} is "
            f"{servo.torque / rough:.1f} times the larger",
        ),
    )


def _pin(hole: Hole) -> str:
    return f"{hole.pin} ({wiring.PIN_NAMES[hole.pin]})" if hole.pin else ""
