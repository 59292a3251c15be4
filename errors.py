"""The one exception that users are meant to read."""


class TheaterError(Exception):
    """Its message is one plain line that names the cause and says what to do."""
