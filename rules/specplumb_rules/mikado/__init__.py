"""MIK: a Mikado graph is whole, and agrees with git history."""
