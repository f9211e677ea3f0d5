"""Answers about the work: what is next, and all that one element is tied to."""
