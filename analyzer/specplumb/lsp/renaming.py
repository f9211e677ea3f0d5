"""A rename as an edit for the client to make."""

from lsprotocol import types

from specplumb.errors import CannotCheck
from specplumb.lsp.cursor import Pointed
from specplumb.lsp.places import Places
from specplumb.messages import listed
from specplumb.model.finding import Edit
from specplumb.model.text import Span
from specplumb.renaming.choosing import original, require_renamable
from specplumb.renaming.plan import plan_rename


def prepare(pointed: Pointed, places: Places) -> types.PrepareRenamePlaceholder:
    require_renamable(pointed.unit, pointed.symbol, places.lines)
    return types.PrepareRenamePlaceholder(places.range(pointed.span), pointed.symbol.id)


def rename(
    pointed: Pointed, new: str, places: Places, client: types.WorkspaceEditClientCapabilities | None
) -> tuple[types.WorkspaceEdit, list[str]]:
    """With what the user should be told."""
    symbol = original(pointed.unit, pointed.symbol)
    renaming = plan_rename(places.workspace.catalog, pointed.site, symbol, new)
    edits = list(renaming.edits)
    if baseline := renaming.baseline:
        lines = places.lines.of(baseline.path)
        whole = Span(baseline.path, 1, 1, len(lines), len(lines[-1]) + 1)
        edits.append(Edit(whole, baseline.after.replace("\r\n", "\n")))
    changes, remarks = places.text_edits(edits), list(renaming.remarks)
    if renaming.left_alone:
        rows = dict.fromkeys(f"{each.path}:{each.line}" for each in renaming.left_alone)
        remarks.append(f"{symbol.id} was left alone at {listed(list(rows))}.")
    if not renaming.moves:
        return types.WorkspaceEdit(changes=changes), remarks
    if not (client and types.ResourceOperationKind.Rename in (client.resource_operations or ())):
        raise CannotCheck(f"This editor cannot rename {min(renaming.moves)}. Use `specplumb rename`.")
    steps: list[types.TextDocumentEdit | types.CreateFile | types.RenameFile | types.DeleteFile] = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri), each)
        for uri, each in changes.items()
    ]
    steps += [
        types.RenameFile(places.uri_of(old), places.uri_of(moved)) for old, moved in renaming.moves.items()
    ]
    return types.WorkspaceEdit(document_changes=steps), remarks
