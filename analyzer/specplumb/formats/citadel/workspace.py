"""A Citadel workspace, and what follows from its files taken together."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from specplumb.formats.citadel import invest
from specplumb.formats.citadel.model import (
    CRITERIA,
    Card,
    Decision,
    FeatureFile,
    Gate,
    Ledger,
    Mismatch,
    Score,
    State,
)
from specplumb.formats.citadel.scenarios import SCENARIOS, ScenarioIndex
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.model.elements import Reference, Requirement, Task
from specplumb.model.finding import Edit
from specplumb.model.symbols import TASKS, Link, Symbol, links_from
from specplumb.model.text import END_OF_FILE, Span, Text
from specplumb.model.unit import Unit
from specplumb.sources.paths import basename


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Workspace(Unit):
    """One `.work` folder."""

    IS_THE_ONLY_SPEC = True

    cards: tuple[Card, ...]
    ledgers: tuple[Ledger, ...]
    decisions: tuple[Decision, ...]
    state: State
    gates: tuple[Gate, ...]
    active: tuple[Reference, ...]
    """The tasks that `ACTIVE.md` gives as under way."""
    looked_back_on: frozenset[str]
    """The tasks that have a retrospective."""
    feature_files: tuple[FeatureFile, ...]
    mismatches: tuple[Mismatch, ...]
    settings: CitadelSettings

    @cached_property
    def decision_by_id(self) -> dict[str, Decision]:
        return {decision.id: decision for decision in reversed(self.decisions)}

    @cached_property
    def scored(self) -> list[tuple[Card, Score]]:
        """The cards that could be read. What cannot be read is not held against those that depend on it."""
        finished = {task.id for task in self.tasks if self.state.is_unread or not task.is_outstanding}
        requirements = {each.id for each in self.requirements} | self.unread_ids
        readable = (card for card in self.cards if not card.is_unread)
        return [(card, invest.score(card, finished, requirements, self.settings)) for card in readable]

    def open_scores(self) -> Iterator[tuple[Card, Score]]:
        return ((card, score) for card, score in self.scored if not card.task.is_settled)

    def zero_scores(self, criterion: str) -> Iterator[tuple[Task, str]]:
        """The open tasks that earn nothing on a criterion, each with the reason."""
        index = CRITERIA.index(criterion)
        return (
            (card.task, score.reasons[index]) for card, score in self.open_scores() if not score.points[index]
        )

    @cached_property
    def _card_at(self) -> dict[Span, Card]:
        return {card.task.span: card for card in self.cards}

    def checklist_of(self, task: Task) -> list[Text]:
        return [each.text for each in self._card_at[task.span].criteria]

    def without_scenarios(self) -> Iterator[Card]:
        """The tasks that have criteria to make scenarios of, and that no scenario is linked to."""
        tagged = {tag.id for file in self.feature_files if file.has_scenario for tag in file.tags}
        unparsed = " ".join(file.unparsed or "" for file in self.feature_files)
        for card in (each for each in self.cards if each.criteria and each.task.status != "dropped"):
            if not (card.scenarios or card.task.id in tagged or card.task.id.lower() in unparsed):
                yield card

    def pattern_slots(self) -> list[tuple[Requirement, Edit | None]]:
        pairs = zip(self.requirements, self.ledgers, strict=True)
        return [(each, ledger.pattern_slot) for each, ledger in pairs if not each.declared_pattern]

    def hold_on(self, task: Task) -> str:
        return task.held or self._holds.get(task.span, "")

    @cached_property
    def _holds(self) -> dict[Span, str]:
        needed = self.settings.ready_score
        holds = {
            card.task.span: f"INVEST {score.total}/12, needs {needed}: see `specplumb score`"
            for card, score in self.scored
            if score.total < needed
        }
        for card in self.cards:
            if gate := self.open_gate_before(card):
                place = f"{basename(gate.span.path)}:{gate.unticked[0].line}"
                holds[card.task.span] = f"phase {gate.phase} has not passed its gate: {place}"
        return holds

    def open_gate_before(self, card: Card) -> Gate | None:
        """The first gate with unticked items, if it closes a phase before the task's own."""
        gate = self._first_open_gate
        return gate if gate and card.phase is not None and gate.phase < card.phase else None

    @cached_property
    def _first_open_gate(self) -> Gate | None:
        return min((each for each in self.gates if each.unticked), key=lambda each: each.phase, default=None)

    def _symbols(self) -> Iterator[Symbol]:
        yield from super()._symbols()
        for file in self.feature_files:
            whole = Span(file.path, end_line=END_OF_FILE)
            yield Symbol(file.key, Span(file.path), whole, "feature file", space=SCENARIOS)
            for each in file.scenarios:
                yield Symbol(each.key, each.span, each.extent, "scenario", each.name, space=SCENARIOS)

    def _links(self) -> Iterator[Link]:
        yield from super()._links()
        scenarios = ScenarioIndex(self.feature_files)
        for card in self.cards:
            if card.decisions:
                yield from links_from(card.decisions, "follows", card.task.id)
            for entry in card.scenarios:
                yield from links_from(scenarios.references(entry), "tested by", card.task.id, space=SCENARIOS)
        for name, written, *_ in self.ledgers:
            listed = (reference for reference, _ in (written.entries if written else ()))
            yield from links_from(listed, "addressed by", name, space=TASKS)
        yield from links_from(self.state.named_tasks(), "tracks", space=TASKS)
        yield from self._tags()
        for decision in self.decisions:
            named = (name for name in decision.mentions if ("", name) in self.requirement_by_id)
            places = (Reference(name, decision.span, decision.id, "implied", False) for name in named)
            yield from links_from(places, "concerns", decision.id)

    def _tags(self) -> Iterator[Link]:
        """Those that are shaped like the id of a task or a requirement."""
        prefixes = ("TSK-", *self.settings.requirement_stems())
        others = {each.id for each in self.requirements} | self.decision_by_id.keys()
        for tag in (tag for file in self.feature_files for tag in file.tags):
            if tag.id.startswith(prefixes) and any(map(str.isdigit, tag.id)):
                is_task = ("", tag.id) in self.task_by_id or (
                    tag.id.startswith("TSK-") and tag.id not in others
                )
                yield from links_from([tag], "tags", space=TASKS if is_task else "")

    def extents(self) -> list[Span]:
        return super().extents() + [
            gate.span._replace(end_line=(gate.span, *gate.unticked)[-1].end_line) for gate in self.gates
        ]
