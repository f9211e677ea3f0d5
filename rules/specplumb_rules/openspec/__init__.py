"""OS: OpenSpec's specs and changes are valid, and each change can be applied."""
