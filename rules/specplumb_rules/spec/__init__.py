"""SPEC: a spec is finished and consistent."""
