"""One cause, one finding.

Findings are joined last, after suppressions, the baseline and the judging of a change have dealt with each.
"""

from specplumb.messages import listed
from specplumb.model.finding import Finding, Related
from specplumb.model.levels import RANK

_MOST_PLACES = 3


def by_cause(findings: list[Finding]) -> list[Finding]:
    """A cause takes the fingerprint of its first finding, and the level of its worst. Notes stay apart."""
    joined: list[Finding] = []
    groups: dict[object, list[Finding]] = {}
    for each in findings:
        if each.cause:
            groups.setdefault(_shared(each), []).append(each)
        else:
            joined.append(each)
    return joined + [_as_one(sorted(group, key=lambda each: each.order)) for group in groups.values()]


def parts_of(joined: Finding, findings: list[Finding]) -> list[Finding]:
    """Those that `by_cause` made it of."""
    return [each for each in findings if _shared(each) == _shared(joined)] if joined.cause else [joined]


def _shared(finding: Finding) -> object:
    return finding.rule, finding.level == "note", finding.cause and finding.cause._replace(name="")


def _as_one(group: list[Finding]) -> Finding:
    first, cause = group[0], group[0].cause
    if cause is None or (len(group) == 1 and not cause.always):
        return first
    names = list(dict.fromkeys(each.cause.name for each in group if each.cause))
    others = (Related(each.span, "also here") for each in group[1:] if each.span.line != first.span.line)
    return first._replace(
        message=cause.before
        + listed(names)
        + cause.after
        + (f" ({len(group):,} places)" if names == [""] else ""),
        level=max((each.level for each in group), key=RANK.__getitem__),
        span=cause.span or first.span,
        related=()
        if cause.span not in (None, first.span) or first.level == "note"
        else (*first.related, *others)[:_MOST_PLACES],
        fix=None,
    )
