"""The standard wiring's pins, for tests that watch them."""

from montybox_fw.formats.wiring import Wiring

BUTTONS, SERVOS, LAMPS = map(Wiring().pins, ("buttons", "servos", "lamps"))
(BUZZER,) = Wiring().pins("buzzer")
DISPLAY_I2C = 0
DISPLAY_SDA, DISPLAY_SCL = Wiring().pins("i2c")
