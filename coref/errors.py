"""The application's errors."""


class GoldthreadError(Exception):
    """A failure that the user can act on. Its message names the cause and is shown as it is, with no traceback."""


class Conflict(GoldthreadError):
    """The request was sound, but what it started from has changed."""
