"""Task lists as people write them: `plan` puts together what the other modules find."""
