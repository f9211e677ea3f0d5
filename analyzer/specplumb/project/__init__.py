"""Opening a project: its root, configuration and units, and the catalog that holds them."""
