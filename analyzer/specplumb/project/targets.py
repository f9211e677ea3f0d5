"""The units that a command works on, and what to say when there are none."""

from specplumb.errors import CannotCheck
from specplumb.formats import all_formats
from specplumb.model.site import Site
from specplumb.project.discovery import Discovery
from specplumb.project.opening import Project
from specplumb.project.passed_over import passed_over
from specplumb.project.patterns import matches


def find_sites(project: Project, discovery: Discovery, skipped: list[str]) -> list[Site]:
    if project.named:
        return _named(project, discovery, skipped)
    sites = discovery.units_of(project.source.paths)
    others = passed_over(project.source.paths, sites, discovery)
    if not sites:
        raise _nothing_found(project, [""], others)
    skipped += others
    for name, patterns in project.config.paths.items():
        files = [file for site in sites if site.format == name for file in site.files]
        skipped += [
            f'paths.{name} in the configuration has "{each}", where no such spec was found.'
            for each in patterns
            if not each.startswith("!") and not any(matches((each,), file) for file in files)
        ]
    return sites


def _named(project: Project, discovery: Discovery, skipped: list[str]) -> list[Site]:
    found = {path: discovery.units_named(path) for path in project.named}
    empty = [path for path in found if not found[path]]
    excluded = [path for path in empty if discovery.is_excluded(path) or discovery.is_excluded(path + "/")]
    if len(excluded) < len(empty) == len(found):
        raise _nothing_found(project, empty, [])
    for path in empty:
        reason = "the configuration excludes it" if path in excluded else "it holds no spec document"
        skipped.append(f"{path} was not checked: {reason}.")
    sites = sorted({site for each in found.values() for site in each})
    below = (file for path in found if found[path] for file in project.source.under(path))
    skipped += passed_over(below, sites, discovery)
    return sites


def _nothing_found(project: Project, paths: list[str], others: list[str]) -> CannotCheck:
    where = ", ".join(path or project.root for path in paths)
    places = ", ".join(each.usual_place for each in all_formats().values())
    sentences = [f"No spec document found in {where}. Looked for {places}.", *project.skipped, *others]
    if project.config.exclude:
        sentences.append("The configuration excludes some paths.")
    return CannotCheck(" ".join(sentences))
