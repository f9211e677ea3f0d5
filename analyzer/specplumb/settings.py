"""Every threshold and word list, with its default. The configuration's schema is generated from these."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

Words = tuple[str, ...]
WordsByName = Mapping[str, Words]

NONE_GIVEN: WordsByName = MappingProxyType({})


def _words(text: str) -> Words:
    return tuple(word.strip() for word in text.split(","))


_TECHNOLOGIES = _words(
    """Angular, AWS, Azure, Django, Docker, DynamoDB, Elasticsearch, FastAPI, Firebase, GCP, GraphQL, gRPC,
    IndexedDB, JavaScript, jQuery, JWT, Kafka, Kubernetes, Laravel, localStorage, lodash, MongoDB, MySQL,
    NestJS, Next.js, nginx, Node.js, NumPy, Postgres, PostgreSQL, Prisma, Pydantic, RabbitMQ, React, Redis,
    Redux, SQLAlchemy, SQLite, Supabase, Svelte, Tailwind, Terraform, TypeScript, Vue, webpack, WebSocket"""
)


_VAGUE = _words(
    """acceptable, actionable, adequate, adequately, and so on, appropriate, appropriately, approximately,
    as needed, as necessary, as possible, beginner-friendly, best practices, clear, clearly, comprehensive,
    concise, constructive, descriptive, easily, easy, effectively, efficient,
    efficiently, etc, fast, flexible, friendly, graceful, gracefully, helpful, high-quality, if necessary,
    if possible, informative, intuitive, large, meaningful, minimal, optimal, optimized, performant,
    prominent, prominently, promptly, proper, properly, quickly, reasonable, reasonably, relevant, reliably,
    robust, scalable, seamless, seamlessly, sensible, several, significantly, smooth, smoothly,
    sufficient, suitable, timely, useful, user-friendly, various, when possible, where possible"""
)


class Thresholds(NamedTuple):
    center_link_words: Annotated[int, "F1: the fewest words in a center link."] = 8
    traces_per_task: Annotated[int, "F4: the most traces of one task."] = 5
    center_test_words: Annotated[int, "F6: the fewest words in each part of a center test."] = 10


class WordLists(NamedTuple):
    indirect: Annotated[Words, "F2: verbs that claim a link without naming it."] = _words(
        "enables, allows, supports"
    )
    mechanism: Annotated[Words, "F2: words that introduce a mechanism."] = _words("by, via, through")
    technologies: Annotated[Words, "SPEC6 and INV2: names of technologies and libraries."] = _TECHNOLOGIES
    vague: Annotated[Words, "EARS6 and INV2: words that no test can decide."] = _VAGUE
    placeholders: Annotated[Words, "SPEC5: upper-case markers of unfinished text."] = ("TBD",)
    done: Annotated[Words, "Statuses that mean done."] = _words("done, complete, completed")
    started: Annotated[Words, "Statuses that mean under way."] = _words(
        "in progress, in review, started, active, doing"
    )
    waiting: Annotated[Words, "Statuses that mean not begun."] = _words(
        "pending, todo, to do, open, ready, backlog, not started, planned, draft"
    )
    held: Annotated[Words, "Statuses that keep an open task out of `next`."] = _words(
        "blocked, deferred, on hold"
    )
    dropped: Annotated[Words, "Statuses of a task that will not be done."] = _words(
        "skipped, cancelled, canceled"
    )


class MikadoSettings(NamedTuple):
    mermaid_prefix: Annotated[str, "MIK5 and MIK13: how a graph commit's subject starts, for Mermaid."] = (
        "refactor(mikado-graph):"
    )
    rail_prefix: Annotated[str, "The same for the rail notation."] = "mikado-graph:"
    generic_words: Annotated[Words, "MIK11: a goal made of these words alone is vague."] = _words(
        """improve, refactor, clean, cleanup, up, fix, modernize, modernise, simplify, optimize, optimise,
        enhance, restructure, reorganize, rework, rewrite, tidy, update, reduce, make, better, cleaner,
        the, a, our, this, of, and, code, codebase, base, architecture, design, system, structure,
        quality, performance, maintainability, technical, tech, debt, app, application, project, module,
        modules, legacy, things, it"""
    )


class CitadelSettings(NamedTuple):
    ready_score: Annotated[int, "INV7: the INVEST points that a task needs before work starts."] = 7
    simple_hours: Annotated[float, "INV5: the top of tier S."] = 2.0
    medium_hours: Annotated[float, "INV5: the top of tier M."] = 8.0
    complex_hours: Annotated[float, "INV5: the top of tier C."] = 24.0
    very_complex_hours: Annotated[float, "INV5: the top of tier VC."] = 40.0
    hours_per_day: Annotated[float, "For estimates written in days."] = 8.0
    testable_criteria: Annotated[int, "INV6: the criteria needed for both points."] = 3
    many_dependencies: Annotated[int, "INV1: the open dependencies that cost both points."] = 3
    enabler_types: Annotated[Words, "INV3: task types that earn a point without a requirement."] = _words(
        "infrastructure, enabler"
    )
    prescriptive_verbs: Annotated[Words, "INV2: first words that dictate the construction."] = _words(
        "use, implement, install, refactor"
    )
    requirement_prefixes: Annotated[Words, "How the ids of requirements start."] = _words("FR, NFR, SEC")
    aliases: Annotated[WordsByName, 'More names for each metadata key, as in `depends_on = ["after"]`.'] = (
        NONE_GIVEN
    )
    fitness_command: Annotated[
        Words, "What `specplumb fitness` runs; `{adr}` stands for a decision's id."
    ] = ()


class ForgeplanSettings(NamedTuple):
    c4_not_applicable: Annotated[Words, "Artifacts whose C4 layer is N/A, whatever triggers it."] = ()
    riper_not_applicable: Annotated[Words, "Artifacts whose RIPER layer is N/A, whatever triggers it."] = ()
    hypotheses: Annotated[int, "S10: the hypotheses that earn both points."] = 3
    c4_modules: Annotated[int, "C4: the modules that call for a diagram."] = 3
    strong_bug_signals: Annotated[Words, "RIPER: words that trigger it anywhere."] = _words(
        """production bug, production bugs, prod bug, prod bugs, SEV-1, SEV-2, SEV1, SEV2, продакшн баг,
        прод баг, P0 bug, P0 incident, P0 outage, P1 bug, P1 incident, P1 outage"""
    )
    weak_bug_signals: Annotated[Words, "RIPER: words that trigger it in the title or the problem."] = _words(
        """incident, incidents, postmortem, postmortems, post-mortem, post-mortems, outage, outages,
        race condition, race conditions, regression, regressions, гонка, регрессия, инцидент"""
    )
    trivial_fixes: Annotated[Words, "RIPER: words in a title that make it N/A."] = _words(
        "typo, off-by-one, broken link, hotfix, single-line fix, опечатка, хотфикс"
    )


class ReviewSettings(NamedTuple):
    most_findings: Annotated[int, "REV8: the most findings in one review."] = 7
    proof_words: Annotated[Words, "REV13: how a word that names a kind of proof starts."] = _words(
        "test, replay, rehears, observ, monitor, metric"
    )
    evidence_words: Annotated[Words, "REV16: how a word that names missing evidence starts."] = _words(
        "contract, schema, config, log, trace, metric, test, observ"
    )
    unbinding_words: Annotated[Words, "REV12: words too common to bind a proof to a finding."] = _words(
        "tests, should, would, before, after, change, required"
    )


class Settings(NamedTuple):
    """Each field is a table of the configuration."""

    thresholds: Thresholds = Thresholds()
    words: WordLists = WordLists()
    mikado: MikadoSettings = MikadoSettings()
    citadel: CitadelSettings = CitadelSettings()
    forgeplan: ForgeplanSettings = ForgeplanSettings()
    review: ReviewSettings = ReviewSettings()
