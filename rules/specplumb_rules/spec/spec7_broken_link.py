"""A relative link in a spec has no target.

The target is sought from the document, and then from the root and each folder between. A `#fragment` or a
`:12` is dropped. What git ignores, what lies outside the project, and the links of an archived or rejected
spec are left alone. It is a note where an open task says to write the target, or where the target seems
to be in another project.

## Bad

`specs/001-loans/plan.md`:

```markdown
# Plan
```

`specs/001-loans/spec.md`:

```markdown
- **FR-001**: The library MUST record each loan, as in [the plan](./plans.md).
```

## Good

```markdown
- **FR-001**: The library MUST record each loan, as in [the plan](./plan.md).
```
"""

import posixpath
from collections.abc import Iterator

from specplumb.api import Context, Problem, Reference, Unit, rule
from specplumb.model.finding import Cause
from specplumb.model.levels import Level
from specplumb.readers.promises import promised_files
from specplumb.readers.spelling import Speller
from specplumb.sources.paths import basename, is_within, join, parent


@rule("SPEC7", "broken-link", "warning", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    links = [each for file in unit.files for each in file.links]
    for link in links if links and unit.closure not in ("archived", "rejected") else ():
        folder = parent(link.span.path)
        target = posixpath.normpath(join(folder, link.id))
        if target.partition("/")[0] in (".", "..") or _is_found(link, folder, context):
            continue
        if not (context.is_out_of_view(target) or context.is_out_of_view(target + "/")):
            top, _, below = link.id.partition("/")
            if below and top[0] != "." and not context.has_file(join(folder, top)) and context.has_file(top):
                target = link.id  # it leads from the root
            likely = _likeliest(target, context)
            guess = f" Did you mean {posixpath.relpath('/' + likely, '/' + folder)}?" if likely else ""
            message = f"The link to {link.id} has no target. Correct it, or remove it.{guess}"
            subject = link.span.path.removeprefix(f"{unit.path}/")
            is_foreign = not likely and _leads_into_another_project(link, folder, context)
            level: Level | None = "note" if is_foreign or _is_planned(target, link, unit) else None
            cause = _cause(target, folder, message, context)
            yield Problem(link.span, message, subject, link.id, level=level, cause=cause)


def _leads_into_another_project(link: Reference, folder: str, context: Context) -> bool:
    """From a folder that this one has never had, a long path is another project's, and a page a site's."""
    top, *below = link.id.split("/")
    is_a_page = len(below) > 1 and "." not in link.id
    is_unknown = (len(below) > 2 or is_a_page) and top[0] != "." and not context.has_file(join(folder, top))
    return is_unknown and not (context.has_file(top) or context.has_had_folder(top))


def _is_planned(target: str, link: Reference, unit: Unit) -> bool:
    """An open task of its spec says to write that file, or one in that folder."""
    specs = (each for each in unit.as_specs() if is_within(link.span.path, each.path))
    left = (task for spec in specs for task in spec.tasks if task.is_outstanding)
    ending = "/".join(target.split("/")[-2:])
    return any(f"/{ending}/" in f"/{each.id}/" for task in left for each in promised_files(task))


def _cause(target: str, folder: str, message: str, context: Context) -> Cause:
    """A folder that was moved breaks every link into it."""
    gone = target
    while parent(gone) and not context.has_file(parent(gone)):
        gone = parent(gone)
    if gone == target:
        return Cause(message, "", "")
    where = "" if "/" in gone else " at the root"
    before = f"There is no folder {gone.removeprefix(folder + '/')}{where}, so these links have no target: "
    return Cause(before, basename(target), ". Correct them, or remove them.")


def _is_found(link: Reference, folder: str, context: Context) -> bool:
    """Agents write a path from the root of the project, which may lie inside a larger repository."""
    while not context.has_file(posixpath.normpath(join(folder, link.id))):
        if not folder or link.id.startswith("../"):
            return False
        folder = parent(folder)
    return True


def _likeliest(target: str, context: Context) -> str | None:
    """The only file of that name, unless every spec has one; or one beside it that is spelt much the same."""
    folders = target.split("/")
    for count in range(min(len(folders), 4), 1, -1):
        if len(named := context.files_named("/".join(folders[-count:]))) == 1:
            return named[0]
    beside = {basename(each): each for each in context.files_near(target) if parent(each) == parent(target)}
    return beside.get(Speller(beside, 0.9).nearest(basename(target)) or "")
