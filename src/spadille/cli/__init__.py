"""The `spadille` command, one file a subcommand."""
