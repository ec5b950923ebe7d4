"""Errors whose message is meant for the user. Anything else that is raised is a fault of ours."""


class FofError(Exception):
    """Something that the user can mend; the message says how."""


class InputError(FofError):
    """The data cannot be read."""


class UsageError(FofError):
    """The question does not fit the data, or the options do not fit each other."""


class LimitError(FofError):
    """The input or the work is past a stated limit."""
