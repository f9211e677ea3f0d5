"""A phase counts as passed while its work or its gate is open.

Its gate is fully ticked, or the state is in a later phase, while one of its tasks is open; or the state
has passed a gate with unticked items. Work that is done or under way behind such a gate is a warning.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
**Status:** pending
```

`.work/03-implementation/PHASE-GATES.md`:

```markdown
# Phase 1
- [x] All exports pass
```

## Good

```markdown
# Phase 1
- [ ] All exports pass
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Task, rule
from specplumb.formats.citadel.workspace import Workspace
from specplumb.messages import counted, listed
from specplumb.model.finding import Cause


@rule("WORK9", "phase-gate-open", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    yield from _open_work(workspace)
    yield from _open_gates(workspace)
    yield from _early_work(workspace)


def _open_work(workspace: Workspace) -> Iterator[Problem]:
    current = workspace.state.current_phase
    open_tasks: dict[int, list[Task]] = {}
    for card in workspace.cards if not workspace.state.is_unread else ():
        if card.phase is not None and card.task.is_outstanding:
            open_tasks.setdefault(card.phase, []).append(card.task)
    for phase, tasks in open_tasks.items():
        gates = [gate for gate in workspace.gates if gate.phase == phase]
        if any(gate.ticked for gate in gates) and not any(gate.unticked for gate in gates):
            span, claim = gates[0].span, f"The gate of phase {phase} is fully ticked"
        elif current and current[0] > phase:
            span, claim = current[1], f"The state is past phase {phase}"
        else:
            continue
        message = (
            f"{claim}, but it has open tasks: {listed([task.id for task in tasks])}. "
            "Finish or move them, or reopen the phase."
        )
        yield Problem(
            span,
            message,
            f"phase-{phase}",
            "tasks",
            tuple(Related(task.span, "still open") for task in tasks[:3]),
        )


def _open_gates(workspace: Workspace) -> Iterator[Problem]:
    current = workspace.state.current_phase
    for gate in workspace.gates:
        if current and current[0] > gate.phase and gate.unticked:
            message = (
                f"The state is past phase {gate.phase}, "
                f"whose gate has {counted(len(gate.unticked), 'unticked item')}. Pass the gate first."
            )
            yield Problem(
                gate.unticked[0],
                message,
                f"phase-{gate.phase}",
                "gate",
                (Related(current[1], "the current phase"),),
            )


def _early_work(workspace: Workspace) -> Iterator[Problem]:
    """If the state has passed that gate too, the error on it says all."""
    current = workspace.state.current_phase
    for card in (each for each in workspace.cards if each.task.status in ("done", "started")):
        task, gate = card.task, workspace.open_gate_before(card)
        if gate and not (current and current[0] > gate.phase):
            fault = f"the gate of phase {gate.phase} has {counted(len(gate.unticked), 'unticked item')}"
            yield Problem(
                task.span,
                f"{task.id} of phase {card.phase} is {task.status}, but {fault}. Pass the gate first.",
                task.id,
                "early",
                (Related(gate.unticked[0], "not ticked"),),
                level="warning",
                cause=Cause("Work has begun on ", task.id, f", but {fault}. Pass the gate first."),
            )
