"""The `javagist-train` command, one file a subcommand."""
