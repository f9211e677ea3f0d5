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
    function_words: Annotated[Words, "REV12: more words that describe no finding."] = word_list(
        """add, all, and, any, are, but, can, does, each, every, for, from, has, have, into, its, may, more,
        most, must, never, new, not, once, one, only, out, per, same, test, than, that, the, their, them,
        then, there, they, this, two, under, until, use, was, when, which, while, will, with, without"""
    )


TABLE = ReviewSettings
