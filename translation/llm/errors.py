"""The three ways a call fails, by what the caller should do next. Each message is one line."""


class ModelError(Exception):
    """A call gave no reply. The message never contains the key."""


class ModelStopped(ModelError):
    """No call will work until a person acts: a bad key, an unknown model, an empty quota."""


class ModelBusy(ModelError):
    """The same call may work later; the server may have said after how many seconds."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RequestRefused(ModelError):
    """This request cannot work, though others can: it is too long, or a filter blocked it."""
