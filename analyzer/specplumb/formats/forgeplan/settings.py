"""The table `[forgeplan]` of the configuration."""

from typing import Annotated, NamedTuple

from specplumb.settings import Words, word_list


class ForgeplanSettings(NamedTuple):
    c4_not_applicable: Annotated[Words, "Artifacts whose C4 layer is N/A, whatever triggers it."] = ()
    riper_not_applicable: Annotated[Words, "Artifacts whose RIPER layer is N/A, whatever triggers it."] = ()
    hypotheses: Annotated[int, "S10: the hypotheses that earn both points."] = 3
    c4_modules: Annotated[int, "C4: the modules that call for a diagram."] = 3
    strong_bug_signals: Annotated[Words, "RIPER: words that trigger it anywhere."] = word_list(
        """production bug, production bugs, prod bug, prod bugs, SEV-1, SEV-2, SEV1, SEV2, продакшн баг,
        прод баг, P0 bug, P0 incident, P0 outage, P1 bug, P1 incident, P1 outage"""
    )
    weak_bug_signals: Annotated[Words, "RIPER: words that trigger it in the title or the problem."] = (
        word_list(
            """incident, incidents, postmortem, postmortems, post-mortem, post-mortems, outage, outages,
        race condition, race conditions, regression, regressions, гонка, регрессия, инцидент"""
        )
    )
    trivial_fixes: Annotated[Words, "RIPER: words in a title that make it N/A."] = word_list(
        "typo, off-by-one, broken link, hotfix, single-line fix, опечатка, хотфикс"
    )


TABLE = ForgeplanSettings
