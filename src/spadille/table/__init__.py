"""A live table: seats, the clock, the fair deal and storage."""
