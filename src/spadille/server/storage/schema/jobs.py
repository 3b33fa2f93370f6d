"""Work in the background. The jobs themselves are rows of each feature's own tables."""

from sqlalchemy import Column, Double, String, Table

from spadille.server.storage.schema.base import metadata

# The last error in each queue.
job_errors = Table(
    "job_errors",
    metadata,
    Column("queue", String, primary_key=True),
    Column("at", Double, nullable=False),
    Column("error", String, nullable=False),
)
