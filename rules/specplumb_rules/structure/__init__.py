"""P: the links between requirements and tasks hold."""

from specplumb.model.unit import TRACED_FORMATS

FORMATS = TRACED_FORMATS
