"""Reading and saving records and rule files."""
