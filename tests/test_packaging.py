import os
import re
import subprocess
import sys
import zipfile
from importlib.metadata import packages_distributions

from tests.support import EXAMPLE, ROOT

OFFLINE = """
import sys

def forbid(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event

sys.addaudithook(forbid)
import javagist
assert javagist.__file__.startswith(sys.argv.pop(1))
import javagist.__main__
"""


def test_the_wheel_summarises_outside_the_checkout_without_a_network(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert (site / "javagist_training" / "corpus" / "projects.tsv").exists()
    assert (site / "javagist" / "concerns" / "classifier.safetensors").exists()
    done = subprocess.run(
        [sys.executable, "-c", OFFLINE, site, "summarize", EXAMPLE],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "findProductByName: Finds" in done.stdout


def test_the_hook_installs_all_that_check_imports_and_no_torch():
    hook = (ROOT / ".pre-commit-hooks.yaml").read_text()
    installed = {"javagist", *re.findall(r"- ([\w-]+)==", hook)}
    absent = [
        module
        for module, names in packages_distributions().items()
        if not installed & {name.lower().replace("_", "-") for name in names}
        and module not in sys.stdlib_module_names
    ]
    assert "- --no-deps" in hook
    assert "torch" in absent
    program = f"import sys; sys.modules.update(dict.fromkeys({absent})); import javagist.__main__"
    for option, expected in (("--fail-under=100", "Javadoc coverage"), ("--odd", "No such option")):
        command = [sys.executable, "-c", program, "check", option, EXAMPLE]
        done = subprocess.run(command, capture_output=True, text=True)
        assert expected in done.stdout + done.stderr
        assert "Traceback" not in done.stderr
