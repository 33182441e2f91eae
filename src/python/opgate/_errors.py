class Error(ValueError):
    """A model, a name or an argument is wrong. The message names the cause."""

    def __init__(self, message: str = "", code: str = "invalid") -> None:
        super().__init__(message)
        self.code = code
        """The kind of fault, such as "damaged" or "unknown_name", for a program to act on."""


class Declined(Error):
    """The model was read, but cannot be lowered."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message, "not_modelled")
        self.rule = rule
        """The id of the rule that forbids it; empty if the cause is a limit of the compiler's own."""


class DoesNotFit(Declined):
    """No plan for the model was found within the SRAM that was allowed."""

    def __init__(self, message: str, least_bytes: int = 0) -> None:
        super().__init__(message)
        self.least_bytes = least_bytes
        """The SRAM with which compiling succeeds."""
