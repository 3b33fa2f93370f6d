"""The database as it is today. A change here needs a migration; a test compares the two."""

from spadille.server.storage.schema import deals, jobs, players, push, reviews, rivals, tables
from spadille.server.storage.schema.base import metadata

__all__ = ["deals", "jobs", "metadata", "players", "push", "reviews", "rivals", "tables"]
