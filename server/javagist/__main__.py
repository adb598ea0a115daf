"""`python -m javagist`."""

from javagist.cli.main import app

app(prog_name="javagist")
