"""Everything that runs on the Pico."""

import gc

# Compiling leaves scraps. Unless they are tidied often, the free heap ends up in pieces too small to use.
# `loop` ends this once the game has started. Packed firmware has `packed.py` in place of this file.
if hasattr(gc, "threshold"):  # A PC has none.
    gc.threshold(12_000)  # bytes
