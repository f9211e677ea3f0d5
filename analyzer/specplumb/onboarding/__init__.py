"""What `init` adds to a repository. Each part is planned as new text for a file, and nothing is taken out."""
