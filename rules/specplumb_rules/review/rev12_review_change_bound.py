"""No Verification row is bound to a finding's required change.

A row is bound to the finding that it describes: the one with which it shares the most words, in any
inflection. It is also bound if its Risk repeats a finding's invariant, or gives its id or its position (`F2`,
`#2`, `finding 2`), or if it shares two words of five or more letters with it. One row may serve several.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P1 | Charged once | worker.py | Timeout, then retry | Add an idempotency key |

### Verification
| Risk | Proof required |
|---|---|
| Slow pages | A load test |
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P1 | Charged once | worker.py | Timeout, then retry | Add an idempotency key |

### Verification
| Risk | Proof required |
|---|---|
| A double charge | A concurrent-retry test |
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews, Row
from specplumb.formats.review.settings import ReviewSettings
from specplumb.messages import shorten
from specplumb.readers.words import find_words_at

_PROOF = ("Risk", "Proof required")
_FINDING = ("Invariant at risk", "Failure sequence", "Required change")
_ENDING = re.compile(r"(?<=\w{3})(?:ie[sd]|ing|ions?|e[sd]|[eys])$")


@rule("REV12", "review-change-bound", "warning", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        proofs = review.rows("Verification")
        if not proofs or any(
            len(row.cells) < 2 or any(cell.placeholder for cell in row.cells.values()) for row in proofs
        ):
            continue
        settings, findings = context.settings.of(ReviewSettings), review.rows("Findings")
        described = _described(proofs, findings, {*settings.unbinding_words, *settings.function_words})
        for finding in findings:
            change = finding.written("Required change")
            if (
                change
                and finding.number not in described
                and not any(_binds(proof, finding, settings.unbinding_words) for proof in proofs)
            ):
                invariant = finding.written("Invariant at risk")
                how = (
                    f'repeats "{shorten(invariant.text.value)}"' if invariant else "uses this finding's words"
                )
                message = f"No Verification row proves this change. Add one whose Risk {how}."
                yield Problem(change.text.span(), message, "Findings")


def _binds(proof: Row, finding: Row, too_common: tuple[str, ...]) -> bool:
    invariant = finding.written("Invariant at risk")
    if _names(proof, finding) or (invariant and invariant.words in proof.cells["Risk"].words):
        return True
    shared = _words(proof, _PROOF) & _words(finding, _FINDING)
    return sum(len(word) >= 5 and word not in too_common for word in shared) >= 2


def _names(proof: Row, finding: Row) -> bool:
    if finding.label and any(find_words_at(proof.cells["Risk"].words, (finding.label,))):
        return True
    return any(each.id == f"F{finding.number}" for each in proof.proves)


def _described(proofs: tuple[Row, ...], findings: tuple[Row, ...], too_common: set[str]) -> set[int]:
    """The numbers of the findings that some row is most like. One word that several share tells nothing."""
    stems = {each.number: _stems(each, _FINDING, too_common) for each in findings}
    described: set[int] = set()
    # A row that names a finding has said which one it means.
    for proof in (row for row in proofs if not any(_names(row, each) for each in findings)):
        own = _stems(proof, _PROOF, too_common)
        shared = {number: len(own & each) for number, each in stems.items()}
        most = max(shared.values(), default=0)
        likest = [number for number, count in shared.items() if count == most]
        # Alone, a word of the proof may name only the kind of test.
        if most > 1 or (len(likest) == 1 and _stems(proof, ("Risk",), too_common) & stems[likest[0]]):
            described.update(likest)
    return described


def _words(row: Row, columns: tuple[str, ...]) -> set[str]:
    cells = (row.cells[column].words for column in columns if column in row.cells)
    return {word for cell in cells for word in re.findall(r"[^\W\d_]{3,}", cell)}


def _stems(row: Row, columns: tuple[str, ...], too_common: set[str]) -> set[str]:
    """The same for retry and retries, charge and charged, idempotent and idempotency."""
    return {re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word))[:6] for word in _words(row, columns) - too_common}
