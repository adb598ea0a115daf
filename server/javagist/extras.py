"""Optional dependencies, and how to get them."""

from collections.abc import Iterator
from contextlib import contextmanager

from javagist.errors import UserError


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Turns a failed import into the command that installs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UserError(
            f"{purpose} needs {(error.name or 'a package').partition('.')[0]}; "
            f'in javagist\'s folder, run: pip install ".[{extra}]"'
        ) from error
