"""DOC: files of any format can be read."""
