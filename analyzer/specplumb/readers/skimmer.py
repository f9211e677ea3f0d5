"""A loader for one of many past versions of a unit, of which only the elements are wanted."""

from specplumb.model.files import Holds
from specplumb.readers.loader import Loader
from specplumb.syntax.markdown import Document


class Skimmer(Loader):
    is_skimming = True
    documents: dict[str, Document]
    """By path, each file as it was last parsed. The versions share it: most commits change one file."""

    def account_for(self, document: Document, holds: Holds, must_define: bool = False) -> None:
        """What was left unread in the past is reported to nobody."""

    def _document(self, text: str, path: str) -> Document:
        if path not in self.documents or self.documents[path].source != text:
            self.documents[path] = super()._document(text, path)
        return self.documents[path]
