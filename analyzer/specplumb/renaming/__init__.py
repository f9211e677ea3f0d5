"""Giving an id another name, wherever it is written."""
