"""The sizes that a maker may set without editing the design. The command and the guide both list these."""

from dataclasses import dataclass, replace

from .design import Design


@dataclass(frozen=True)
class OwnSize:
    group: str  # where it is in the design
    field: str
    least: float
    most: float
    meaning: str

    def standard(self, design: Design) -> float:
        return float(getattr(getattr(design, self.group), self.field))


OWN_SIZES = {
    "running": OwnSize("fit", "running", 0.2, 0.3, "The gap all round a pin that turns, in mm"),
    "snug": OwnSize("fit", "snug", 0, 0.4, "The gap all round a servo, lamp, button or buzzer, in mm"),
    "pilot": OwnSize("fit", "pilot", 0.75, 0.95, "The hole that a screw bites into, as a share of the screw"),
    "slit": OwnSize("fit", "slit", 0.5, 1.5, "The width of a card's slit, in mm"),
    "button": OwnSize("button", "hole", 16, 24, "The hole that your buttons need, in mm"),
}


def with_sizes(design: Design, sizes: dict[str, float]) -> Design:
    for name, value in sizes.items():
        size = OWN_SIZES[name]
        design = replace(design, **{size.group: replace(getattr(design, size.group), **{size.field: value})})
    return design
