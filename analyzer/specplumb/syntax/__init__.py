"""Text in, positioned blocks and nodes out."""
