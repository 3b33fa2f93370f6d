"""Measuring the server: under load, as it grows, and while its workers are killed."""
