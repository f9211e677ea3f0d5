"""S10, FPF: were alternatives weighed?"""

from specplumb.formats.forgeplan.layers.case import TACTICAL, Case, LayerScore
from specplumb.formats.forgeplan.settings import ForgeplanSettings
from specplumb.messages import listed


def score(case: Case) -> LayerScore:
    if case.target.depth == "tactical":
        return TACTICAL
    evidence, needed = case.evidence, case.context.settings.of(ForgeplanSettings).hypotheses
    count = len({hypothesis for each in evidence.values() for hypothesis in each.hypotheses})
    holders = [name for name, each in evidence.items() if each.hypotheses]
    if count:
        detail = f"{count} {'hypothesis' if count == 1 else 'hypotheses'} in {listed(holders)}"
    else:
        detail = f"no hypotheses in {listed(list(evidence))}" if evidence else "no evidence"
    if holders:
        what = f"weigh {needed - count} more beside its hypotheses for {case.target.id}, written the same way"
        change = case.change_in(holders[0], what)
    else:
        change = case.new_evidence(
            f"weigh {needed} or more alternatives as `**H1:** …`, `**H2:** …` and so on; "
            f"`forgeplan reason {case.target.id}` proposes some"
        )
    return LayerScore(2 if count >= needed else min(count, 1), detail + case.evidence_remark, (change,))
