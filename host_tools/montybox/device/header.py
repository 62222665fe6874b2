"""Where each wire goes on the Pico's 40-pin header. `doctor` and the wiring diagram both read this."""

# Seen from above with the USB socket at the top, pins 1 to 20 run down the left and 21 to 40 up the right.
_HEADER = (
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 "
    "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS"
)
PIN_NAMES = dict(enumerate(_HEADER.split(), start=1))

# Header pins. Each group returns to the ground beside it, which keeps servo current away from the buttons.
BUTTON_GROUND = 3
DISPLAY_GROUND = 13
LAMP_GROUND = 18
BUZZER_GROUND = 28
DISPLAY_POWER = 36
SERVO_GROUND = 38
SERVO_POWER = 40


def pin_of(gpio: int) -> int:
    """The number of the header pin that carries this GPIO."""
    for pin, name in PIN_NAMES.items():
        if name == f"GP{gpio}":
            return pin
    raise ValueError(f"GP{gpio} is not on the Pico's header")
