"""The `spadille` command, with related subcommands in one file. main.py lists them all."""
