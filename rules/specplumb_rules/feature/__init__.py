"""F: a feature's elements say how they serve its center."""
