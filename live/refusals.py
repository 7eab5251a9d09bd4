class RefusedError(Exception):
    """A request that changed nothing. The code is stable; viewers translate it."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code
