"""What a host tells its worker when something goes wrong."""

import traceback


class Refusal(Exception):
    """The environment cannot be used. The message says how to mend that."""


class Invalid(Exception):
    """The environment gave an agent something that does not fit its spaces."""

    def __init__(self, message: str, seat: int = 0) -> None:
        super().__init__(message)
        self.seat = seat


def _users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not frame.filename.startswith(("<palestra_host", "<frozen"))] or frames


def traceback_of(error: BaseException) -> str:
    """As Python would print it, less the host's own frames."""
    described = traceback.TracebackException.from_exception(error)
    described.stack = traceback.StackSummary.from_list(_users_frames(error))
    return "".join(described.format()).rstrip()


def origin_of(error: BaseException) -> str:
    """The same for every exception of one type from one line."""
    frame = _users_frames(error)[-1]
    return f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
