"""The word lists that formats share. A format's own tables of settings are in its package.

The configuration's schema is generated from all of them.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple, TypeVar

Words = tuple[str, ...]
WordsByName = Mapping[str, Words]

NONE_GIVEN: WordsByName = MappingProxyType({})


def word_list(text: str) -> Words:
    """From text with commas between the words."""
    return tuple(word.strip() for word in text.split(","))


_TECHNOLOGIES = word_list(
    """Angular, AWS, Azure, Django, Docker, DynamoDB, Elasticsearch, FastAPI, Firebase, GCP, GraphQL, gRPC,
    IndexedDB, JavaScript, jQuery, JWT, Kafka, Kubernetes, Laravel, localStorage, lodash, MongoDB, MySQL,
    NestJS, Next.js, nginx, Node.js, NumPy, Postgres, PostgreSQL, Prisma, Pydantic, RabbitMQ, React, Redis,
    Redux, SQLAlchemy, SQLite, Supabase, Svelte, Tailwind, Terraform, TypeScript, Vue, webpack, WebSocket"""
)


_VAGUE = word_list(
    """acceptable, actionable, adequate, adequately, and so on, appropriate, appropriately, approximately,
    as needed, as necessary, as possible, beginner-friendly, best practices, clear, clearly, comprehensive,
    concise, constructive, descriptive, easily, easy, effectively, efficient,
    efficiently, etc, fast, flexible, friendly, graceful, gracefully, helpful, high-quality, if necessary,
    if possible, informative, intuitive, large, meaningful, minimal, optimal, optimized, performant,
    prominent, prominently, promptly, proper, properly, quickly, reasonable, reasonably, relevant, reliably,
    robust, scalable, seamless, seamlessly, sensible, several, significantly, smooth, smoothly,
    sufficient, suitable, timely, useful, user-friendly, various, when possible, where possible"""
)
_ARGUABLE = word_list(
    """acceptable, actionable, and so on, approximately, as necessary, as needed, as possible, best practices,
    clear, clearly, comprehensive, concise, constructive, descriptive, effectively, etc, fast, friendly,
    graceful, helpful, high-quality, if necessary, if possible, informative, large, meaningful, minimal,
    optimal, optimized, prominent, prominently, proper, properly, relevant, reliably, scalable, seamless,
    seamlessly, sensible, several, smooth, smoothly, sufficient, useful, various, when possible,
    where possible"""
)


class WordLists(NamedTuple):
    indirect: Annotated[Words, "F2: verbs that claim a link without naming it."] = word_list(
        "enables, allows, supports"
    )
    mechanism: Annotated[Words, "F2: words that introduce a mechanism."] = word_list("by, via, through")
    technologies: Annotated[Words, "SPEC6 and INV2: names of technologies and libraries."] = _TECHNOLOGIES
    vague: Annotated[Words, "EARS6 and INV2: words that no test can decide."] = _VAGUE
    arguable: Annotated[Words, "EARS6: those of the default vague words that are only notes."] = _ARGUABLE
    placeholders: Annotated[Words, "SPEC5: upper-case markers of unfinished text."] = ("TBD",)
    done: Annotated[Words, "Statuses that mean done."] = word_list("done, complete, completed")
    started: Annotated[Words, "Statuses that mean under way."] = word_list(
        "in progress, in review, started, active, doing"
    )
    waiting: Annotated[Words, "Statuses that mean not begun."] = word_list(
        "pending, todo, to do, open, ready, backlog, not started, planned, draft"
    )
    held: Annotated[Words, "Statuses that keep an open task out of `next`."] = word_list(
        "blocked, deferred, on hold"
    )
    dropped: Annotated[Words, "Statuses of a task that will not be done."] = word_list(
        "skipped, cancelled, canceled"
    )


_Table = TypeVar("_Table")


class Settings(NamedTuple):
    changed: tuple[object, ...] = ()
    """The tables that differ from their defaults."""

    def of(self, kind: type[_Table]) -> _Table:
        for table in self.changed:
            if isinstance(table, kind):
                return table
        return kind()

    @property
    def words(self) -> WordLists:
        return self.of(WordLists)
