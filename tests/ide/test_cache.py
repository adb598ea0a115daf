"""Which edits elsewhere in a file spoil a method's summary."""

import gc
import weakref

import pytest

from javagist.ide.cache import SummaryCache
from javagist.java.resolution.units import unit_of
from tests.support import member, summary_saying

CODE = """
void open() { open(source); }
void open(Base filter) {}
void open(String name) {}
Part source;
class Base {}
class Part extends Base {}
int other() { return 1; }
"""


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [
        ("Part source", "String source", False),
        (" extends Base", "", False),
        ("return 1", "return 2", True),
    ],
)
def test_an_edit_outside_the_method(old, new, is_kept):
    cache, method = SummaryCache(), member(CODE)
    cache.put(method, summary_saying(("opens", "it"), method))
    assert (cache.get(member(CODE.replace(old, new))) is not None) == is_kept


def test_what_is_kept_of_a_version_does_not_keep_it_alive():
    cache, method = SummaryCache(), member(CODE)
    cache.put(method, summary_saying(("opens", "it"), method))
    source = weakref.ref(method.source)
    del method
    unit_of.cache_clear()
    gc.collect()
    assert source() is None
