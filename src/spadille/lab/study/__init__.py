"""The study: traditional advice, tested by seeded simulation."""
