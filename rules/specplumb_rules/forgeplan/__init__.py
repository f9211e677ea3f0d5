"""FP: the data in a Forgeplan workspace is whole."""
