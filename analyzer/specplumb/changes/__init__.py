"""Two sides of a change: which units and elements are the same, and which findings are new."""
