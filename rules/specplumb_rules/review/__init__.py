"""REV: an architecture review is complete and consistent. These judge the document, not the design."""
