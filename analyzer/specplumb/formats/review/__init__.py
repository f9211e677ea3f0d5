"""Architecture reviews, which have no fixed name or folder."""

from typing import TYPE_CHECKING

from specplumb.formats.base import Format, FoundBy, Site
from specplumb.sources.paths import is_markdown
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

if TYPE_CHECKING:
    from specplumb.model.unit import Unit
    from specplumb.readers.loader import Loader

# A review has two of five signs, so at least one of these four. The fifth is a field Invariant.
_SIGNS = (b"evidence scope", b"runtime path", b"epistemic envelope", b"failure sequence")


class ArchitectureReviews(Format):
    name = "review"
    noun = "review"
    usual_place = "Markdown files that hold an architecture review"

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

    def read(self, loader: "Loader") -> "Unit":
        from specplumb.formats.review.reader import read_reviews

        return read_reviews(loader)


FORMAT = ArchitectureReviews()
