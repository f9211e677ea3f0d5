"""Computations that rules and commands share."""
