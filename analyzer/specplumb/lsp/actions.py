"""Quick fixes: a finding's own fix or guess, all the safe fixes of a spec, and suppression."""

from collections.abc import Iterator
from itertools import product

from lsprotocol import types

from specplumb.lint.causes import parts_of
from specplumb.lint.edits import apply_edits
from specplumb.lint.rewrites import safe_fixes
from specplumb.lsp.diagnostics import diagnostic
from specplumb.lsp.numbering import SHIFTED_REFERENCE
from specplumb.lsp.places import Places
from specplumb.lsp.suppressing import silencing
from specplumb.lsp.workspace import Checked
from specplumb.messages import counted
from specplumb.model.finding import Edit, Finding
from specplumb.syntax.encoding import decode

FIX_ALL = "source.fixAll.specplumb"
KINDS = (types.CodeActionKind.QuickFix.value, FIX_ALL)
_MOST_SUPPRESSIONS = 10
_MOST_COMMENTS = 5
_UNUSED_SUPPRESSION = "DOC2"
"""Its remedy is to take a comment out."""


def code_actions(places: Places, path: str, selected: types.Range) -> list[types.CodeAction]:
    """For the findings on the selected lines, which spares aiming at the word."""
    workspace, rows = places.workspace, range(selected.start.line + 1, selected.end.line + 2)
    checked = workspace.checked()
    of_unit = [each for site in checked if path in site.files for each in checked[site].findings]
    found = [
        (each, result)
        for result in checked.values()
        for each in result.findings
        if each.span.path == path and each.span.line < rows.stop and rows.start <= each.span.end_line
    ]
    here = [each for each, _ in found]
    actions = list(_own_fixes(places, of_unit, here))
    actions += _all_fixes(places, path, of_unit, here)
    return actions + list(_suppressions(places, found[:_MOST_SUPPRESSIONS]))


def _own_fixes(places: Places, findings: list[Finding], here: list[Finding]) -> Iterator[types.CodeAction]:
    """The shifted numbers of a line go together: once one is changed, the others look as if meant."""
    on_line: dict[tuple[str, int], list[Finding]] = {}
    for each in findings:
        if each.rule == SHIFTED_REFERENCE:
            on_line.setdefault(each.span[:2], []).append(each)
    groups = (tuple(on_line[each.span[:2]]) if each.rule == SHIFTED_REFERENCE else (each,) for each in here)
    for group in dict.fromkeys(groups):
        if fixes := [each.fix for each in group if each.fix and each.fix.edits]:
            title = ", ".join([fixes[0].title, *(each.title.partition(" ")[2] for each in fixes[1:])])
            edits = [edit for each in fixes for edit in each.edits]
            yield _action(places, title, edits, list(group), all(each.safe for each in fixes))


def _all_fixes(
    places: Places, path: str, findings: list[Finding], here: list[Finding]
) -> Iterator[types.CodeAction]:
    """Also offered in a file whose edit caused them in another, as inserting a criterion does."""
    fixes = list(dict.fromkeys(safe_fixes(findings)))
    source = places.workspace.catalog.project.source
    paths = {edit.span.path for edits in fixes for edit in edits}
    _, applied = apply_edits({each: decode(source.read(each)).raw for each in paths}, fixes)
    if not applied:
        return
    fixed = [each for each in findings if each.fix and each.fix.edits in applied]
    names = {each.name for each in fixed}
    what = counted(len(applied), names.pop().replace("-", " ") + " finding" if len(names) == 1 else "finding")
    edits = [edit for each in applied for edit in each]
    is_the_cause = any(
        each.span.path != path and place.span.path == path for each in fixed for place in each.related
    )
    if is_the_cause or (len(applied) > 1 and safe_fixes(here)):
        yield _action(places, f"Fix {what} in this spec", edits, fixed)
    yield _action(places, f"Apply all safe fixes: {what}", edits, [], kind=FIX_ALL)


def _suppressions(places: Places, here: list[tuple[Finding, Checked]]) -> Iterator[types.CodeAction]:
    """A finding that stands for several places needs a comment at each."""
    offered: list[set[Edit | None]] = []
    for whole_file, (finding, checked) in product((False, True), here):
        parts = parts_of(finding, checked.parts)
        if finding.rule == _UNUSED_SUPPRESSION or (len(parts) > _MOST_COMMENTS and not whole_file):
            continue
        some = {each.span.path: each for each in parts}.values() if whole_file else parts
        edits = {silencing(each, places.lines.of(each.span.path), whole_file) for each in some}
        if None not in edits and edits not in offered:
            offered.append(edits)
            title = f"Ignore {finding.rule} ({finding.name}) {'in this file' if whole_file else 'here'}"
            yield _action(places, title, list(filter(None, edits)), [finding])


def _action(
    places: Places,
    title: str,
    edits: list[Edit],
    findings: list[Finding],
    is_preferred: bool = False,
    kind: str = KINDS[0],
) -> types.CodeAction:
    return types.CodeAction(
        title=title,
        kind=kind,
        diagnostics=[diagnostic(each, places) for each in findings] or None,
        edit=types.WorkspaceEdit(changes=places.text_edits(edits)),
        is_preferred=is_preferred or None,
    )
