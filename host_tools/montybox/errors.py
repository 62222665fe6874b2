"""Failures that a user can act on. Each message names the cause and the fix."""


class MontyboxError(Exception):
    """The command prints the message and exits with 1."""


class InputError(MontyboxError, ValueError):
    """An argument makes no sense. The command prints the message and exits with 2."""
