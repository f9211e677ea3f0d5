"""EARS: a requirement is one testable sentence."""
