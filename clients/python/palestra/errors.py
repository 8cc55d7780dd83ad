"""The package's own exceptions. Any other bad argument or damaged file is a `TypeError` or a `ValueError`."""

import gymnasium.error


class InvalidActionError(ValueError):
    """An action is out of range, or the rules forbid it. The match is as it was."""


class ResetNeeded(gymnasium.error.ResetNeeded, RuntimeError):
    """A match was used before `reset`, or stepped after its end."""


class CommandError(RuntimeError):
    """The `palestra` program failed. The message is its own."""

    status: int
    """Its exit status, or minus the signal that killed it."""
    log: str
    """All that it wrote to standard error."""


class UsageError(CommandError, ValueError):
    """The `palestra` program refused an option, a game or a player."""
