"""The one pin map, as GPIO numbers. The virtual box and the wiring diagram read it too."""

# Door 1, door 2, door 3, stick, switch. Wired to ground: RP2350 pull-downs can stick high.
BUTTONS = (2, 3, 4, 5, 6)
DISPLAY_I2C = 0
DISPLAY_SDA = 8
DISPLAY_SCL = 9
LAMPS = (10, 11, 12)
# Pins on one PWM slice share a frequency, so the buzzer keeps off the servos' slices.
SERVOS = (16, 18, 20)
BUZZER = 22
