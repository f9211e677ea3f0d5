"""For a link that does not resolve: the id that the change being judged gave its target."""

from specplumb.api import Context, Edit, Fix, Unit
from specplumb.model.symbols import Link


def follow_rename(
    link: Link, unit: Unit, context: Context, is_a_task: bool = False
) -> tuple[str, Fix | None] | None:
    """The rest of the sentence that names the link, and the fix."""
    pair = context.diff(unit).renamed.get((is_a_task, link.scope, link.id)) if context.change else None
    if pair is None or pair.new.id == link.owner:
        return None
    name = pair.new.id
    is_written_out = link.form == "literal" and link.written == link.id
    fix = Fix(f"Replace with {name}", (Edit(link.span, name),), pair.is_sure) if is_written_out else None
    return (
        f"which this change {'renames' if pair.is_sure else 'seems to rename'} to {name}. Use the new id.",
        fix,
    )
