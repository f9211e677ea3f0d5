"""Which files do not attempt EARS, so that one note serves for all their sentences."""

from collections import Counter

from specplumb.api import Context, Problem, Span, Unit
from specplumb.model.finding import Cause
from specplumb.sources.paths import basename

_TOO_FEW_TO_TELL = 2


class Attempts:
    def __init__(self, unit: Unit, context: Context) -> None:
        self.is_strict = "offers-ears" not in context.traits
        sentences = [(each.span.path, sentence) for each, sentence in unit.english_sentences()]
        totals = Counter(path for path, _ in sentences)
        lacking = Counter(
            path for path, each in sentences if not (each.modal if self.is_strict else each.shalls)
        )
        # Where EARS is optional, a file that strays in one sentence of five has chosen to.
        self._plain = {
            path
            for path, count in lacking.items()
            if count > _TOO_FEW_TO_TELL
            and (count == totals[path] if self.is_strict else count * 5 > totals[path])
        }
        # A short sentence in another language may pass for English.
        foreign = Counter(
            each.span.path for each in unit.requirements if each.ears and not each.ears.is_english
        )
        self._plain |= {path for path in lacking if foreign[path] > _TOO_FEW_TO_TELL and not self.is_strict}
        self.in_ears1 = {path for path, sentence in sentences if not sentence.modal} & self._plain
        """Those of them whose note EARS1 gives."""

    def judged(self, problem: Problem) -> Problem:
        if problem.span.path not in self._plain:
            return problem
        before = f"{basename(problem.span.path)} does not keep to EARS: "
        cause = Cause(
            before, problem.subject, ' lack "shall" or a pattern.', always=True, of=Span(problem.span.path)
        )
        return problem._replace(level="note", cause=cause)
