"""S12, OpenSpec: is it connected?"""

from specplumb.formats.forgeplan.layers.case import Case, LayerScore
from specplumb.messages import counted


def score(case: Case) -> LayerScore:
    target, links = case.target, case.workspace.joined[case.target.id]
    mentioned = filter(None, map(case.workspace.find, target.mentions.as_neighbours))
    neighbours = ({each.id for each, _ in links} | {each.id for each in mentioned}) - {target.id}
    detail = f"{counted(len(neighbours), 'neighbour')}, {'with a' if target.has_delta else 'no'} delta"
    if not neighbours:
        return LayerScore(0, detail, f"Link {target.id} to a parent with `refines`, `informs` or `based_on`.")
    # People and Forgeplan's command write `supersedes` in opposite directions, so either counts.
    if not target.has_delta and (
        target.status == "superseded" or any(relation == "supersedes" for _, relation in links)
    ):
        return LayerScore(
            1,
            f"{detail}, though superseding is involved",
            f"Add a Delta-spec to {target.id}, since superseding is involved.",
        )
    return LayerScore(2, detail)
