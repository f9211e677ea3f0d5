"""A second look at each file, for what its reader left.

It shares no pattern with any reader, and goes by raw lines: what blinds a reader must not blind this too.
`suspects` finds the lines that look like something, and `leftovers` those of them that were not read.
"""
