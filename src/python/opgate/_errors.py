class Error(ValueError):
    """A model, a name or an argument is wrong. The message names the cause."""


class Declined(Error):
    """The model was read, but cannot be lowered."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule
        """The id of the rule that forbids it; empty if the cause is a limit of the compiler's own."""
