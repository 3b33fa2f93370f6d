"""Alembic runs this on the connection that `migrate` in database.py hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
with context.begin_transaction():
    context.run_migrations()
