"""SPEC: a spec is finished and consistent."""

from specplumb.model.unit import TRACED_FORMATS

FORMATS = TRACED_FORMATS
