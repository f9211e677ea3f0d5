"""The table `[review]` of the configuration."""

from typing import Annotated, NamedTuple

from specplumb.settings import Words, word_list


class ReviewSettings(NamedTuple):
    most_findings: Annotated[int, "REV8: the most findings in one review."] = 7
    proof_words: Annotated[Words, "REV13: how a word that names a kind of proof starts."] = word_list(
        "test, replay, rehears, observ, monitor, metric"
    )
    evidence_words: Annotated[Words, "REV16: how a word that names missing evidence starts."] = word_list(
        "contract, schema, config, log, trace, metric, test, observ"
    )
    unbinding_words: Annotated[Words, "REV12: words too common to bind a proof to a finding."] = word_list(
        "tests, should, would, before, after, change, required"
    )


TABLE = ReviewSettings
