"""What the uncommitted work newly broke, in a few lines for a model."""

from specplumb.agents.ledger import claim
from specplumb.agents.turn import Turn
from specplumb.errors import CannotCheck
from specplumb.lint.registry import Registry, registry_for
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.messages import counted, shorten
from specplumb.model.finding import Finding, most_severe_first
from specplumb.project.catalog import Catalog
from specplumb.report.escaping import for_terminal

_MOST_FINDINGS = 10
_LONGEST = 400


def feedback(catalog: Catalog, turn: Turn, agent: str, flags: str = "") -> str:
    """Empty if there is nothing new to say. `flags` make a command that is advised look where we did."""
    project = catalog.project
    if project.repository is None:  # nothing tells the new from the old
        return ""
    sites = catalog.discovery.units_of(project.source.paths)
    report = check(catalog, Options(uncommitted=True), sites=sites)
    if report.crashes:
        raise CannotCheck(report.crashes[0])
    registry = registry_for(project.config.plugins)
    broken = [each for each in report.findings if _goes_back(each, registry)]
    # With no id, a commit is the nearest thing to the start of a session.
    session = turn.session or f"at {project.repository.head}"
    fingerprints = {each.fingerprint for each in broken}
    news = claim(project.repository.git_dir, session, agent, fingerprints, turn.may_go_on)
    findings = most_severe_first(each for each in broken if each.fingerprint in news)
    command = f"specplumb check{' --base HEAD' if project.repository.head else ''}{flags}"
    return _worded(findings, project.root, command) if findings else ""


def _goes_back(finding: Finding, registry: Registry) -> bool:
    """Advice on wording is no reason to prolong a turn."""
    rule = registry.get(finding.rule)
    return finding.level == "error" or rule.judges_ticks or rule.stage in ("change", "past")


def _worded(findings: list[Finding], root: str, command: str) -> str:
    """As facts, since an agent may take an order from a hook for an injection."""
    lines = [f"specplumb found {counted(len(findings), 'new problem')} in the uncommitted specs of {root}:"]
    for each in findings[:_MOST_FINDINGS]:
        place = shorten(f"{each.span.path}:{each.span.line}:{each.span.column}", _LONGEST)
        lines.append(f"{place}: {each.level} {each.rule} {shorten(each.message, _LONGEST)}")
    if len(findings) > _MOST_FINDINGS:
        lines.append(f"There are {len(findings) - _MOST_FINDINGS:,} more.")
    if fixable := sum(bool(each.fix and each.fix.safe) for each in findings):
        lines.append(f"`{command} --fix` mends {fixable:,} of them.")
    lines.append(
        f"`{command}` checks again, and `specplumb explain {findings[0].rule}` explains a rule. "
        "These are reported once: what stays unmended is worth telling the user."
    )
    return "\n".join(map(for_terminal, lines))
