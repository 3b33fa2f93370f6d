"""The database as both hosts see it: its schema, its migrations, and running a transaction."""
