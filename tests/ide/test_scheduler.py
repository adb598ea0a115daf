import queue
import threading

import pytest

from javagist.errors import UserError
from javagist.ide.scheduler import Scheduler
from javagist.java.declarations import methods
from javagist.java.syntax import parse


class Recorder:
    """Stands in for the model, and answers with each method's owner and name."""

    def __init__(self):
        self.seen, self.finished = [], []
        self.called = threading.Semaphore(0)
        self.may_answer = threading.Event()
        self.may_answer.set()

    def summarise(self, briefs, pause):
        self.seen += [brief.name for brief in briefs]
        self.called.release()
        assert self.may_answer.wait(30)
        if "crash" in self.seen[-1:]:
            raise RuntimeError
        pause()
        self.finished += [brief.name for brief in briefs]
        return [f"{brief.owner}.{brief.name}" for brief in briefs]


@pytest.fixture
def model():
    return Recorder()


@pytest.fixture
def scheduler(model):
    scheduler = Scheduler(lambda: model, pytest.fail)
    scheduler.start()
    yield scheduler
    scheduler.stop()


def ask(scheduler, code):
    return scheduler.request(list(methods(parse(code.encode())))).result(30)


def test_an_edit_recomputes_only_the_methods_it_touched(scheduler, model):
    ask(scheduler, "class A { void f() { x(); } void g() { y(); } }")
    ask(scheduler, "class A {\n int moved; void f() { x(); } void g() { z(); } }")
    assert model.seen == ["f", "g", "g"]


def test_renaming_the_type_recomputes(scheduler):
    assert ask(scheduler, "class A { void f() {} }") == ["A.f"]
    assert ask(scheduler, "class B { void f() {} }") == ["B.f"]


def test_renaming_an_overloads_parameter_recomputes(scheduler, model):
    ask(scheduler, "class A { void f() { f(1); } void f(int size) {} }")
    ask(scheduler, "class A { void f() { f(1); } void f(int count) {} }")
    assert len(model.seen) == 4


def test_a_request_overtakes_prefetching(scheduler, model):
    model.may_answer.clear()
    many = "".join(f"void m{number}() {{}}" for number in range(40))
    scheduler.prefetch("file", parse(f"class A {{ {many} }}".encode()))
    assert model.called.acquire(timeout=30)
    urgent = scheduler.request(list(methods(parse(b"class B { void urgent() {} }"))))
    model.may_answer.set()
    assert urgent.result(30) == ["B.urgent"]
    for _ in range(7):
        assert model.called.acquire(timeout=30)
    assert model.finished[0] == "urgent"
    assert len(model.seen) == 41


def test_prefetching_prepares_each_method_after_the_summaries(scheduler, model):
    prepared = queue.Queue()

    def prepare(method):
        prepared.put((method.name, list(model.finished)))
        raise RuntimeError

    code = b"class A { void f() {} /** Told. */ void g() {} void h() {} }"
    scheduler.prefetch("file", parse(code), prepare)
    assert [prepared.get(timeout=30) for _ in "fh"] == [(name, ["f", "h"]) for name in "fh"]


def test_a_fault_costs_one_answer(scheduler):
    assert ask(scheduler, "class A { void crash() {} }") is None
    assert ask(scheduler, "class A { void f() {} }") == ["A.f"]


def test_without_a_model_there_is_one_message_and_no_answer():
    def load():
        raise UserError("no model")

    messages = []
    scheduler = Scheduler(load, messages.append)
    scheduler.start()
    assert [ask(scheduler, "class A { void f() {} }") for _ in range(2)] == [None, None]
    assert messages == ["no model"]
    scheduler.stop()
