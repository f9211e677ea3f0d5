"""P: the links between requirements and tasks hold."""
