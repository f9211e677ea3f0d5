"""Where the installed package keeps its files."""

import os

PACKAGE = os.path.dirname(os.path.abspath(__file__))


def schemas_folder() -> str:
    """Beside the package in a wheel, and at the top of a checkout."""
    installed = os.path.join(os.path.dirname(PACKAGE), "specplumb_schemas")
    return (
        installed
        if os.path.isdir(installed)
        else os.path.join(os.path.dirname(os.path.dirname(PACKAGE)), "schemas")
    )
