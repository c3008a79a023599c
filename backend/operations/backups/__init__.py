"""A copy of the whole database that depends on no engine, so that it also moves an installation between engines."""
