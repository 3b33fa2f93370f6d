"""The machine that spadille runs on: its shell, its processes and what is installed."""
