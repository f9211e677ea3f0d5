"""RIPER: was a production bug investigated before it was fixed?"""

from specplumb.formats.forgeplan.layers.case import OVERRIDDEN, TACTICAL, Case, LayerScore
from specplumb.formats.forgeplan.model import Evidence
from specplumb.formats.forgeplan.settings import ForgeplanSettings
from specplumb.readers.words import find_words_at

_RESEARCH = (
    "a section `## Research` of 10 or more lines with a root cause, a trace or a `file:line`, "
    "or a section `## Pinned revision` in which someone else calls a research NOTE SUFFICIENT"
)


def score(case: Case) -> LayerScore:
    target, settings = case.target, case.context.settings.of(ForgeplanSettings)
    if target.depth == "tactical":
        return TACTICAL
    if any(find_words_at(target.title, settings.trivial_fixes)):
        return LayerScore(None, "the title says that it is a trivial fix")
    parents = [
        each for each, relation in case.workspace.outgoing[target.id] if relation in ("refines", "based_on")
    ]
    source = next((each for each in (target, *parents) if each.bug_signal), None)
    if source is None:
        return LayerScore(None, "no sign of a production bug")
    if case.is_among(settings.riper_not_applicable):
        return OVERRIDDEN
    judged = [_judge(name, each, case) for name, each in case.evidence.items()]
    best = max(judged, key=lambda each: each.points or 0, default=LayerScore(0, "no evidence"))
    trigger = f"{source.bug_signal} of {source.id}"
    changes = best.changes or (case.new_evidence(f"write {_RESEARCH}"),)
    pause = f"before more code changes for {target.id} ({trigger}), "
    return LayerScore(
        best.points,
        f"{trigger}; {best.detail}{case.evidence_remark}",
        tuple(each._replace(what=pause + each.what) for each in changes),
    )


def _judge(name: str, evidence: Evidence, case: Case) -> LayerScore:
    pin = evidence.pin
    notes = (
        [note for each in pin.notes if (note := case.workspace.find(each))]
        if pin and pin.is_sufficient
        else []
    )
    if pin and any(note.digest.startswith(pin.digest) for note in notes):
        return LayerScore(
            2, f"{name} pins {notes[0].id}" + ("" if pin.digest else ", whose freshness is unchecked")
        )
    if evidence.research == 2:
        return LayerScore(2, f"{name} holds the research")
    if notes:
        what = (
            f"have someone else read {notes[0].id} again, "
            f"and replace the hash under Pinned revision with {notes[0].digest[:12]}"
        )
        return LayerScore(1, f"{name} has a stale pin of {notes[0].id}", (case.change_in(name, what),))
    if pin or evidence.research:
        return LayerScore(
            1, f"the research in {name} falls short", (case.change_in(name, f"write {_RESEARCH}"),)
        )
    return LayerScore(
        0, f"no research in {name}" if len(case.evidence) == 1 else "no research in the evidence"
    )
