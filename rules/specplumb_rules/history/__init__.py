"""GIT: a change keeps faith with what the spec said before. These run under --staged, --hook and --base."""
