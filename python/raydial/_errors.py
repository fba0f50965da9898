"""What the core's diagnostics become."""


class _Diagnostic(Exception):
    def __init__(self, text: str, message: str = "", file: str = "", line: int = 0, hint: str = "") -> None:
        super().__init__(text)
        self.message = message or text
        self.file = file
        self.line = line
        self.hint = hint


class Error(_Diagnostic):
    """A bad file, scene or value.

    `message`, `file`, `line` and `hint` describe the first fault, and the text lists them all. `file` and `hint` are
    empty, and `line` is 0, where there is none.
    """

    __module__ = "raydial"


class SceneWarning(_Diagnostic, UserWarning):
    """Something was skipped, mended or lost. It has the attributes of `Error`."""

    __module__ = "raydial"


# Scripts catch these as `Error`, or as the built-in kind.
class WrongValue(Error, ValueError):
    pass


class WrongType(Error, TypeError):
    pass


class UnknownKey(Error, AttributeError):
    pass
