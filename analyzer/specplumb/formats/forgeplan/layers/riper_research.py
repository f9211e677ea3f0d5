"""RIPER: was a production bug investigated before it was fixed?"""

from specplumb.formats.forgeplan.layers.case import OVERRIDDEN, TACTICAL, Case, LayerScore
from specplumb.formats.forgeplan.model import Evidence
from specplumb.formats.forgeplan.settings import ForgeplanSettings
from specplumb.readers.words import find_words_at

_PIN_IT = "write a research note and have someone else pin it, or add a real Research section"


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
    best = max(judged, key=lambda each: each.points or 0, default=LayerScore(0, "no evidence", _PIN_IT))
    trigger = f"{source.bug_signal} of {source.id}"
    return LayerScore(
        best.points,
        f"{trigger}; {best.detail}{case.evidence_remark}",
        f"Pause code changes for {target.id} ({trigger}): {best.action}.",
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
        return LayerScore(
            1, f"{name} has a stale pin of {notes[0].id}", f"have someone else pin {notes[0].id} again"
        )
    if pin or evidence.research:
        return LayerScore(1, f"the research in {name} falls short", _PIN_IT)
    return LayerScore(
        0, f"no research in {name}" if len(case.evidence) == 1 else "no research in the evidence", _PIN_IT
    )
