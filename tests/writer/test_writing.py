from unittest.mock import Mock

import pytest

from javagist.ide.writing import Writing
from javagist.java.declarations import methods
from javagist.java.resolution.units import Unit
from javagist.java.syntax import parse
from javagist.writer.client import Client
from javagist.writer.endpoint import Endpoint
from tests.support import summary_saying
from tests.writer.stand_in import completion

RUN = "void run() { go(); }"
ANONYMOUS = f"Task task = new Task() {{ {RUN} }};"


@pytest.fixture
def writing(server, monkeypatch):
    monkeypatch.setattr(Writing, "_wake", lambda _: None)
    host = Mock(finder=lambda: lambda *_: None)
    return Writing(Client(Endpoint(server.url, "tiny")), host)


def subject(text, location):
    unit = Unit(parse(text.encode()), location)
    (method,) = methods(unit.source)
    return unit, method, summary_saying(("runs", "it"), method)


def known(writing, text, location):
    return writing.known(location, *subject(text, location)[1:])


async def answer(writing, server, text, location, sentence):
    server.answer = lambda _: completion(sentence)
    unit, method, summary = subject(text, location)
    await writing.awaited(unit, [method], [summary], lambda *_: None)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"package a; class A {{ {RUN} }}", f"package b; class A {{ {RUN} }}"),
        (f"class A {{ class In {{ {RUN} }} }}", f"class B {{ class In {{ {RUN} }} }}"),
        (f"class A {{ {ANONYMOUS} }}", f"class B {{ {ANONYMOUS} }}"),
    ],
)
async def test_classes_of_one_name_share_no_sentence(writing, server, first, second):
    await answer(writing, server, first, "one", "Starts the job.")
    assert known(writing, "\n" + first, "one").text == "Starts the job."
    assert not known(writing, second, "two").written
    assert not (await writing.cached(*subject(second, "two"))).written


async def test_files_that_declare_the_same_class_keep_their_own_sentences(writing, server):
    first, second = f"class A {{ {RUN} }}", f"class A extends B {{ {RUN} }}"
    await answer(writing, server, first, "one", "Starts the job.")
    assert not (await writing.cached(*subject(second, "two"))).written
    await answer(writing, server, second, "two", "Starts the game.")
    assert (await writing.cached(*subject(first, "one"))).text == "Starts the job."
    assert (await writing.cached(*subject(second, "two"))).text == "Starts the game."
    assert known(writing, first, "one").text == "Starts the job."
    assert known(writing, second, "two").text == "Starts the game."
