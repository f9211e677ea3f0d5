"""The built-in rules: a folder a family, a module a rule, named `<code>_<name>.py`.

A family may declare `FORMATS` or `NEEDS_CHANGE`, so that its modules are imported only when they can apply.
"""
