"""What every part of the schema uses."""

from sqlalchemy import (
    MetaData,
    String,
    bindparam,
)

metadata = MetaData()

ME = bindparam("me", type_=String)
"""The reader's id, in a query that is built once because building takes longer than running it."""
