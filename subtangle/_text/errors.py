"""The error for bad judge text."""


class InputError(ValueError):
    """Bad judge text. `line` and `case` count from 1, and are None where there is none."""

    __module__ = "subtangle"  # Pickles name the public path, which never moves.

    def __init__(self, message: str, line: int | None = None, case: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.case = case

    def __str__(self) -> str:
        places = {"line": self.line, "case": self.case}
        where = ", ".join(f"{name} {at}" for name, at in places.items() if at is not None)
        return f"{where}: {self.args[0]}" if where else str(self.args[0])
