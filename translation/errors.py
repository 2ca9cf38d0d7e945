class InputError(Exception):
    """Something a user supplied cannot be used. The message is one line that names the cause."""
