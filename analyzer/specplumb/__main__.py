from specplumb.cli import run

run()
