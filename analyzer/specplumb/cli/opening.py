"""From what the user said to a catalog."""

from typing import TYPE_CHECKING

from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.project.opening import View, load_config, open_project

if TYPE_CHECKING:
    from specplumb.lint.registry import Registry


def open_catalog(location: Location, view: View = "working-tree", tip: str | None = None) -> Catalog:
    project = open_project(location, view, tip)
    if project.config.plugins or project.config.selectors():  # else a commit of no spec needs no registry
        from specplumb.lint.registry import require_known_rules

        require_known_rules(project.config)
    return Catalog(project)


def open_registry(location: Location) -> "Registry":
    """For a command that reads no spec."""
    from specplumb.lint.registry import registry_for, require_known_rules

    config = load_config(location)
    require_known_rules(config)
    return registry_for(config.plugins)
