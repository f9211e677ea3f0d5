"""EARS: a requirement is one testable sentence."""

from specplumb.model.finding import Level

FORMATS = ("citadel", "kiro", "speckit", "openspec")

# Spec Kit and OpenSpec do not ask for EARS.
OPT_IN: dict[str, Level] = {"speckit": "off", "openspec": "off"}
