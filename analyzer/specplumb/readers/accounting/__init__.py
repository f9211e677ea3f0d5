"""A second look at each file, for what its reader left.

It shares no pattern with any reader, and goes by raw lines: what blinds a reader must not blind this too.
`suspects` finds the lines that look like something, `ledger` knows what was read, `judge` tells the rest from
prose, and `leftovers` puts the result in the unit.
"""
