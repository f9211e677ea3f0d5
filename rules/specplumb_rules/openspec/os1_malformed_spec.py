"""A main spec lacks Purpose, Requirements or any requirement, or holds what belongs elsewhere.

OpenSpec reads requirements only inside `## Requirements`, and a delta heading there cuts the section short.
With all headings one level up it is a warning: the spec is valid, but archiving finds no requirement in it.

## Bad

`openspec/specs/export/spec.md`:

```markdown
### Requirement: Month export
```

## Good

```markdown
# Export

## Purpose
Hands a month to the accountant.

## Requirements
### Requirement: Month export
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Span, rule
from specplumb.formats.openspec.model import MainSpec, OpenSpecTree
from specplumb.messages import counted
from specplumb.model.finding import Cause

_SECTIONS = {"purpose": "Purpose", "section": "Requirements"}


@rule("OS1", "malformed-spec", "error", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    for name, spec in tree.specs.items():
        problems = list(_problems(name, spec))
        before = context.before if problems else None
        earlier = before.specs.get(name) if isinstance(before, OpenSpecTree) else None
        hidden = _hidden_in(earlier)
        for problem in problems:
            is_old = problem.key == name and problem.subject in hidden
            level = "warning" if is_old else problem.level
            yield problem._replace(cause=_cause(name, spec, earlier, problem), level=level)


def _hidden_in(spec: MainSpec | None) -> set[str]:
    """A change that adds the missing section is not to blame for what stood outside it already."""
    return {each.id for each in spec.outside} if spec and spec.requirements_heading is None else set()


def _why_outside(spec: MainSpec, span: Span) -> str:
    if not (spec.section_end and spec.requirements_heading and span > spec.requirements_heading):
        return ""
    is_repeated = spec.section_end.lower() == "## requirements"
    return (
        "; only the first such section is read"
        if is_repeated
        else f'; "{spec.section_end}" ends that section'
    )


def _cause(name: str, spec: MainSpec, earlier: MainSpec | None, problem: Problem) -> Cause | None:
    if spec.delta_headings and spec.requirements_heading is None:
        advice = 'Put its requirements under "## Requirements"'
        advice += "." if spec.has_purpose else ', below a "## Purpose".'
        kept = {each.id for each in spec.outside}
        had = (each.name.id for each in (earlier.statements if earlier else ()) if each.passage)
        if lost := set(had) - kept:
            advice = (
                f"It has lost {counted(len(lost), 'requirement')}. Restore it, and merge the delta into it."
            )
        fault = f" is a main spec, but is written as a delta. {advice}"
        return Cause("", name, fault, always=True, of=spec.start)
    if problem.span in spec.remnants or problem.level:
        return None
    if problem.key == name:
        return Cause(
            f'In {name}, OpenSpec does not see what stands outside "## Requirements": ',
            f'"{problem.subject}"',
            f". Move them there{_why_outside(spec, problem.span)}.",
        )
    return (
        Cause(f"{name} lacks the sections ", f'"## {_SECTIONS[problem.key]}"', ". Add them.")
        if problem.key in _SECTIONS
        else None
    )


def _problems(name: str, spec: MainSpec) -> Iterator[Problem]:
    if not spec.has_purpose:
        yield Problem(
            spec.start,
            f'{name} has no purpose. Add "## Purpose", with a sentence or two.',
            name,
            "purpose",
        )
    # A file that is all delta has one fault, however many sections it has.
    for span in spec.delta_headings if spec.requirements_heading else spec.delta_headings[:1]:
        advice = (
            "Delete its section" if span in spec.remnants else 'Merge what is below it into "## Requirements"'
        )
        yield Problem(span, f"{name} is a main spec, but holds a delta heading. {advice}.", name, "delta")
    if spec.requirements_heading is None:
        if spec.is_one_level_up:
            advice = 'Write "## Requirements", and "### Requirement: Name" below it.'
            message = f"Archiving will not find the requirements of {name}. {advice}"
            yield Problem(spec.start, message, name, "section", level="warning")
        else:
            yield Problem(spec.start, f'{name} has no "## Requirements" section. Add it.', name, "section")
        return
    if not (spec.statements or spec.outside):
        yield Problem(
            spec.requirements_heading,
            f'{name} has no requirement. Add a "### Requirement: Name", or delete the spec.',
            name,
            "empty",
        )
    for each in spec.outside:
        fault = (
            "was removed, but is still in the main spec. Delete it."
            if each.span in spec.remnants
            else 'stands outside "## Requirements", where OpenSpec does not see it. '
            f"Move it there{_why_outside(spec, each.span)}."
        )
        yield Problem(each.span, f'"{each.id}" {fault}', each.id, name)
