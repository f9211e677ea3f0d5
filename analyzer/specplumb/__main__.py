import os
import sys

# `python -m` puts the current folder on the path, where it could stand in for a library or a plugin.
if sys.path and sys.path[0] == os.getcwd():
    del sys.path[0]

from specplumb.cli import run

run()
