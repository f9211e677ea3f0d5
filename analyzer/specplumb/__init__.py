"""A git-native static analyzer for spec-driven development. `specplumb.api` is the public surface."""

__version__ = "0.1.0"
