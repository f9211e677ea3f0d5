"""Where bytes come from: the working tree, the index, a revision, unsaved buffers."""
