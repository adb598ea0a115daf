import os
import subprocess
import sys

import pytest

from javagist.errors import UserError
from javagist.workspace import sweep
from tests.support import EXAMPLE


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sweep, "_PORTION_BYTES", 1)
    monkeypatch.setattr(sweep, "usable_cores", lambda: 2)
    for number in range(6):
        (tmp_path / f"A{number}.java").write_text(
            EXAMPLE.read_text().replace("Stock", "Item" * number)
        )
    (tmp_path / "A3.java").write_bytes("class A {}".encode("utf-16"))
    return tmp_path


def process_id(portion):
    return os.getpid()


def die(portion):
    os._exit(9)


@pytest.mark.parametrize("command", [["summarize"], ["check"], ["write", "--diff"], ["concerns"]])
def test_workers_give_what_one_process_gives(javagist, folder, monkeypatch, command):
    shared = javagist(*command, folder)
    monkeypatch.setattr(sweep, "usable_cores", lambda: 1)
    alone = javagist(*command, folder)
    assert (shared.stdout, shared.stderr, shared.exit_code) == (alone.stdout, alone.stderr, 2)
    assert "A3.java: cannot be read" in shared.stderr


def test_the_work_leaves_this_process_unless_it_must_not(folder):
    assert os.getpid() not in sweep.Sweep([folder], print).run(process_id)
    assert set(sweep.Sweep([folder], print).run(process_id, shares=False)) == {os.getpid()}


def test_a_killed_worker_gets_a_message(folder):
    with pytest.raises(UserError, match="worker process was killed"):
        list(sweep.Sweep([folder], print).run(die))


def test_spawned_workers_load_their_own_model(javagist, folder):
    program = (
        "import multiprocessing; multiprocessing.set_start_method('spawn');"
        "from javagist.workspace import sweep; sweep._PORTION_BYTES = 1;"
        "sweep.usable_cores = lambda: 2; from javagist.cli.main import app; app()"
    )
    done = subprocess.run([sys.executable, "-c", program, "summarize", folder], capture_output=True)
    assert done.stdout.decode() == javagist("summarize", folder).stdout != ""


def test_workers_end_when_their_parent_is_killed():
    program = (
        "import os, time; from javagist.workspace.processes import mapper\n"
        "with mapper(2) as mapped: mapped(time.sleep, [100, 100]); os.kill(os.getpid(), 9)"
    )
    # The pipe stays open for as long as a worker lives.
    done = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, timeout=30)
    assert done.returncode == -9
