"""An optional DS3231 on the display's wires. It is looked for at every round."""

from ..formats import battery_clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C


def read_utc(i2c: "I2C | None") -> int:
    """Seconds since 1970, or 0. It is read twice, since a loose wire can spoil a digit without an error."""
    if not i2c:
        return 0
    try:
        first, second = [
            battery_clock.utc_in(i2c.readfrom_mem(battery_clock.ADDRESS, 0, battery_clock.LENGTH))
            for _ in range(2)
        ]
    except OSError:
        return 0
    return first if 0 <= second - first <= 1 else 0
