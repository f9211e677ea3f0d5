"""The six layers of a Forgeplan report, one module each, with a `score(case)`."""
