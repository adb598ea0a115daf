"""`python -m javagist_training`, which is what `torchrun` starts."""

from javagist_training.cli.main import app

app(prog_name="javagist-train")
