"""Findings as diagnostics."""

from lsprotocol import types

from specplumb.lsp.places import Places
from specplumb.model.finding import Finding

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


def diagnostic(finding: Finding, places: Places) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(places.location(each.span), _sendable(each.message))
        for each in finding.related
    ]
    return types.Diagnostic(
        range=places.range(finding.span),
        message=_sendable(finding.message),
        severity=_SEVERITIES[finding.level],
        code=finding.rule,
        source="specplumb",
        related_information=related or None,
    )


def _sendable(text: str) -> str:
    """A file's name may hold bytes that are no text."""
    return text.encode("utf-8", "replace").decode()
