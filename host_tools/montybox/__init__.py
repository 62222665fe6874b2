"""Montybox: Monty Hall, Bertrand's box and a random number challenge, solved and simulated."""

from montybox.errors import InputError, MontyboxError

__all__ = ["InputError", "MontyboxError"]
