"""The built-in rules: a folder a family, a module a rule, named `<code>_<name>.py`."""
