"""LAYER: what `specplumb methodology` would ask of a Forgeplan artifact, as notes."""
