"""The guides' tables. Each replaces what stands between its markers in a page of prose."""

import math
import re
from dataclasses import replace

from montybox.device import header
from montybox_fw.formats import wiring
from montybox_fw.games import rules

from . import checks, forces, linkage, motion, shopping
from .circuit import CAPACITOR, DIODE, Hole, Step
from .design import Design
from .measured import Measured, Print
from .own_sizes import OWN_SIZES

MARKED = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
# In the build guide, a rung is a heading such as "## Rung 1: ...", and a step ends its title with ", 5 min."
RUNG = re.compile(r"^## Rung \d.*?(?=^## |\Z)", re.DOTALL | re.MULTILINE)
STEP = re.compile(r"^\d+\. \*\*(.*?)\*\*", re.MULTILINE)
RUNG_NAMES = (
    "A Pico and five buttons on a breadboard, with the page as its doors",
    "The flap box, in a carton",
    "The stage, from a 3D printer",
)
SECOND_END = {DIODE: ", where its band is", CAPACITOR: ", where its striped − leg is"}


def fill(page: str, tables: dict[str, str]) -> str:
    return MARKED.sub(lambda found: f"{found[1]}\n{tables[found[2]]}\n\n{found[3]}", page)


def table(*rows: tuple[object, ...]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def connections(step: Step) -> str:
    rows: list[tuple[str, str, str]] = []
    for link in step.links:
        first, second = link.ends
        rows.append(
            (
                link.kind[0].upper() + link.kind[1:],
                f"{first} and {second}{SECOND_END.get(link.kind, '')}",
                _pin(first),
            )
        )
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


def ladder(guide: str, bought: list[shopping.Item], found: Measured) -> str:
    printing = ("", "", f", after {_minutes(found.prints) / 60:.0f} h of printing")
    rows = [
        (f"{number}. {what}", _duration(minutes) + wait, f"${shopping.total(bought, group):.0f}")
        for number, what, group, minutes, wait in zip(
            (1, 2, 3), RUNG_NAMES, shopping.RUNGS, minutes_of_rungs(guide), printing, strict=True
        )
    ]
    return table(("Rung", "Time that it adds (an estimate)", "Cost that it adds (an estimate)"), *rows)


def prints(found: Measured) -> str:
    def total(name: str, prints: list[Print]) -> tuple[object, ...]:
        grams = sum(each.copies * each.grams for each in prints)
        return (f"**{name}**", "", f"**{grams:.0f}**", f"**{_duration(_minutes(prints))}**")

    rows = [
        (
            f"[{each.part}](../hardware/stl/{each.part}.stl)",
            each.copies,
            f"{each.grams:.0f}",
            _duration(each.minutes),
        )
        for each in found.prints
    ]
    trial = [replace(each, copies=1) for each in found.prints if each.copies == len(rules.DOORS)]
    return table(
        ("Part", "Copies", "Grams of one", "Time for one"),
        *rows,
        total("One module", trial),
        total("Everything", found.prints),
    )


def computed(design: Design, found: Measured) -> str:
    module, servo, worst = design.module, design.servo, forces.worst_abuse(design)
    goat, car = (wiring.DEFAULT_PULSES[prize] for prize in motion.PRIZES)
    usual = min(linkage.opening(design, side * module.turn) for side in (-1, 1))
    return table(
        ("What", "Computed"),
        ("Outside, with the lugs for a table", "{} wide, {} deep, {} mm high".format(*found.outside)),
        ("Doorway", "{:g} × {:g} mm".format(*module.doorway)),
        (
            "Prize card",
            "{:g} × {:g} mm, with a circle of {:g} for its picture".format(*module.card, module.prize),
        ),
        (
            f"The default pulses, {goat} and {car} µs",
            f"±{motion.angle_of(servo, car):.0f}° at the servo, "
            f"at {servo.microseconds_per_degree:.1f} µs a degree",
        ),
        (
            "The whole travel: the firmware's limits, with a horn half a tooth out",
            f"±{motion.whole_travel(servo):.1f}°",
        ),
        (
            "A door opens by",
            f"{usual:.0f}°, or {checks.least_opening(design):.0f}° with every error against it",
        ),
        ("Of an open door's prize, a player sees", f"{math.floor(100 * found.share_seen)}% or more"),
        (
            "Torque that a round asks of the servo",
            f"{forces.working_torque(design):.0f} mN·m at most, "
            f"of the {forces.torque_to_hand(design):.0f} that it has at {design.supply.least_volts:g} V",
        ),
        (
            "Torque that holds a door shut",
            f"{forces.shutting_torque(design):.1f} mN·m at least, "
            f"against {forces.door_drag(design):.1f} of friction and slope",
        ),
        (
            "Force on a hand that pulls, holds or is caught by a door",
            f"{worst.on_door / design.door_width:.1f} N at most at its edge, "
            f"or {worst.on_door / forces.NEAREST_FINGER:.1f} N "
            f"at {forces.NEAREST_FINGER} mm from its hinge",
        ),
        (
            "Torque that such a hand puts on the servo",
            f"{worst.on_servo:.0f} mN·m at most, where it stalls at {servo.stall_torque:g}",
        ),
        (
            "Strain that it puts in the link",
            f"{worst.strain:.1%} at most, where {design.plastic.most_strain:.0%} is allowed",
        ),
    )


def errors(design: Design) -> str:
    slip, plastic = design.tolerance, design.plastic
    return table(
        ("Error", "Allowed"),
        ("The servo's angle, after calibration", f"±{slip.angle:g}°"),
        ("The gap between two printed parts", f"±{slip.printer:g} mm"),
        ("The link's thickness", f"{design.link.thickness:g} ± {slip.link_thickness:g} mm"),
        (
            "The plastic's modulus, an assumption that covers PLA and PETG",
            f"{plastic.softest / 1000:g} to {plastic.stiffest / 1000:g} GPa",
        ),
        (
            "The turntable",
            f"{slip.centre:g} mm off centre, {slip.reach:g} mm high or low, and tilted by {slip.wobble:g}°",
        ),
        ("The table's slope", f"{slip.table:g}°"),
    )


def fits(design: Design) -> str:
    rows = [
        (f"`--{name}`", each.meaning, f"{each.standard(design):g}", f"{each.least:g} to {each.most:g}")
        for name, each in OWN_SIZES.items()
    ]
    return table(("Option", "Sets", "Standard", "Range"), *rows)


def _minutes(prints: list[Print]) -> int:
    return sum(each.copies * each.minutes for each in prints)


def _duration(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("h", "min"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count)


def _pin(hole: Hole) -> str:
    return f"{hole.pin} ({header.PIN_NAMES[hole.pin]})" if hole.pin else ""
