"""The one application error."""


class GoldthreadError(Exception):
    """A failure that the user can act on. Its message names the cause and is shown as it is, with no traceback."""
