"""Immutable values that every format is read into, and queries on them."""
