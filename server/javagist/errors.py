"""The one exception that is shown to users as it stands."""


class UserError(Exception):
    """A problem that the user can mend. Its message is one line that names the cause."""
