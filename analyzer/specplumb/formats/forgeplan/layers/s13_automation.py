"""S13, Forgeplan: does it validate, and does its evidence hold?"""

from collections.abc import Iterator
from datetime import datetime

from specplumb.formats.forgeplan.layers.case import Case, Change, LayerScore, link_to
from specplumb.formats.forgeplan.model import MOST_NAMED, Evidence
from specplumb.formats.forgeplan.reliability import Origin, evidence_score, is_expired, own_score, reliability
from specplumb.messages import listed


def score(case: Case) -> LayerScore:
    target = case.target
    own, effective, weakest, origin = reliability(case.workspace, target, case.context.now)
    detail = f"validate {target.validation}; R_eff " + (
        "unknown, since a linked file cannot be read" if effective is None else f"{effective / 10:.2f}"
    )
    if weakest:
        detail += f"; weakest link {weakest.id}" + (
            " (evidence as a dependency: Forgeplan issue 325)" if weakest.evidence else ""
        )
    detail += "".join(
        f"; {link.target.id}: body unavailable" for link in case.workspace.unread_targets(target)
    )

    changes = [
        case.change_in(
            target.id, _relinking(case) if each.rule == "body-links-drift" else each.advice, each.rule
        )
        for level in ("MUST", "SHOULD")
        for each in target.violations
        if each.level == level
    ]
    if effective is None:
        changes += _mending(case)
    elif effective == 0:
        changes += _support(case, origin)
    is_unsupported = own == 0 and effective is not None and target.kind in ("prd", "rfc", "adr")
    points = (
        0
        if target.validation == "FAIL" or is_unsupported
        else 2
        if target.validation == "PASS" and effective
        else 1
    )
    return LayerScore(points, detail, tuple(changes))


def _relinking(case: Case) -> str:
    """A link to what does not exist would be broken, and one to evidence would bring R_eff down to 0."""
    found = {name: case.workspace.artifacts.get(name) for name in case.target.unlinked_ids}
    linkable = {name: each for name, each in found.items() if each and not each.evidence}
    steps = []
    if linkable:
        steps.append(
            f"add {listed(list(linkable), MOST_NAMED)} from the Related table to `links` "
            f"in the front matter, as in {link_to(next(iter(linkable.values())))}"
        )
    if others := [name for name in found if name not in linkable]:
        steps.append(
            f"put {listed(others, MOST_NAMED)} in backticks in the Related table, "
            "since evidence and ids with no file are no targets for a link"
        )
    return ", and ".join(steps)


def _mending(case: Case) -> Iterator[Change]:
    for path in case.workspace.unread_paths:
        yield Change(path, "mend what keeps it from being read, which `specplumb check` shows")


def _support(case: Case, origin: Origin) -> Iterator[Change]:
    """R_eff is a minimum, so more evidence helps only where there is none."""
    artifact, source = origin
    linked = case.workspace.linked_evidence(artifact)
    effect = f", on which the R_eff of {case.target.id} rests" if source else ""
    if source and artifact.evidence:
        yield case.change_in(source.id, f"remove {artifact.id} from `links`, where it counts as a dependency")
        if all(each is not source for each, _ in case.workspace.outgoing[artifact.id]):
            yield case.change_in(artifact.id, f"add {link_to(source)} to `links`")
    elif not linked:
        yield case.new_evidence(f"record a test or measurement that supports {artifact.id}{effect}", artifact)
    else:
        now = case.context.now
        lowest = own_score(case.workspace, artifact, now)
        for each in linked:
            if each.evidence and evidence_score(each.evidence, now) == lowest:
                cause = f"it scores {lowest / 10:.1f} for {artifact.id}{effect}"
                yield case.change_in(each.id, f"{_strengthening(each.evidence, now)}, since {cause}")


def _strengthening(evidence: Evidence, now: datetime) -> str:
    if is_expired(evidence, now):
        return "repeat the check and move `valid_until`"
    if evidence.rating.unread:
        return "write " + " and ".join(each.remedy for each in evidence.rating.unread)
    return "answer what it found, repeat the check, and update `verdict:` and `congruence_level:`"
