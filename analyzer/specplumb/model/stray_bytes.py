"""How text for reading holds the bytes 80 to FF of a file that is not UTF-8."""

# The private-use characters that the web's x-user-defined gives them. Unlike the surrogates that keep those
# bytes for writing, parsers and JSON accept them.
STRAY_BYTES = range(0xF780, 0xF800)
