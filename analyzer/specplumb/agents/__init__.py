"""The hook at the end of a coding agent's turn."""
