"""The table `[mikado]` of the configuration."""

from typing import Annotated, NamedTuple

from specplumb.settings import Words, word_list


class MikadoSettings(NamedTuple):
    mermaid_prefix: Annotated[str, "MIK5 and MIK13: how a graph commit's subject starts, for Mermaid."] = (
        "refactor(mikado-graph):"
    )
    rail_prefix: Annotated[str, "The same for the rail notation."] = "mikado-graph:"
    generic_words: Annotated[Words, "MIK11: a goal made of these words alone is vague."] = word_list(
        """improve, refactor, clean, cleanup, up, fix, modernize, modernise, simplify, optimize, optimise,
        enhance, restructure, reorganize, rework, rewrite, tidy, update, reduce, make, better, cleaner,
        the, a, our, this, of, and, code, codebase, base, architecture, design, system, structure,
        quality, performance, maintainability, technical, tech, debt, app, application, project, module,
        modules, legacy, things, it"""
    )


TABLE = MikadoSettings
