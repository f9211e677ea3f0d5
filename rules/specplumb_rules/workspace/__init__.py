"""WORK: the files of a Citadel workspace agree with each other."""
