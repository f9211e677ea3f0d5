"""The language server. Only its own command imports this package, since pygls is slow to load."""
