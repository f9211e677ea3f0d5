"""From what the user said to a catalog."""

from specplumb.lint.registry import Registry, registry_for, require_known_rules
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.project.opening import View, load_config, open_project


def open_catalog(location: Location, view: View = "working-tree") -> Catalog:
    project = open_project(location, view)
    require_known_rules(project.config)
    return Catalog(project)


def open_registry(location: Location) -> Registry:
    """For a command that reads no spec."""
    config = load_config(location)
    require_known_rules(config)
    return registry_for(config.plugins)
