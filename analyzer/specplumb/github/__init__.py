"""Pull requests: the client and the review."""
