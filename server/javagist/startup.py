"""Keeps the garbage collector away from what loading creates."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """For imports and models, which live as long as the process.

    Scanning their objects would cost a quarter of the start-up, and pause a hover now and then.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
