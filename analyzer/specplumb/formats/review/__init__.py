"""Architecture reviews, which have no fixed name or folder."""

from specplumb.formats.base import Format, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import is_markdown
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

# A review has two of five signs, so at least one of these four. The fifth is a field Invariant.
_SIGNS = (b"evidence scope", b"runtime path", b"epistemic envelope", b"failure sequence")


class ArchitectureReviews(Format):
    name = "review"
    noun = "review"
    usual_place = "Markdown files that hold an architecture review"
    gives_way = True
    traits = ("cites-files",)
    table = "review"
    precedence, position = 80, 80

    def usual_unit(self, path: str) -> str | None:
        return path if is_markdown(path) else None

    def unusual_unit(self, path: str) -> str | None:
        return None

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        """A byte search first, so that only the few files that might be one are parsed."""
        data = source.peek(site.path)
        content = searchable(data)
        if not any(sign in content for sign in _SIGNS):
            return False
        from specplumb.formats.review.recognition import holds_review

        return holds_review(data, site.path)


FORMAT = ArchitectureReviews()
