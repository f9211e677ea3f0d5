"""The ways in which the work stops."""


class CannotCheck(Exception):
    """The whole run cannot go on. The command line prints the message and exits 2."""


class Miswired(CannotCheck):
    """A rule or a format is declared so that it would not run as meant."""


class Unreadable(Exception):
    """One file cannot be read. The message is the cause, worded to follow "cannot be read:"."""

    def __init__(self, cause: str, line: int = 1, column: int = 1) -> None:
        super().__init__(cause)
        self.line = line
        self.column = column
