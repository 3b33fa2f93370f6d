"""Where tables are kept: SQLite for one server, PostgreSQL for many."""
