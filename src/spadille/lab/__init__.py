"""Measuring the bots and the program."""
