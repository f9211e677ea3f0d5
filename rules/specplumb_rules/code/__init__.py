"""Specs against the code beside them."""
