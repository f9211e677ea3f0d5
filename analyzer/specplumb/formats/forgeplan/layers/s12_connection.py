"""S12, OpenSpec: is it connected?"""

from specplumb.formats.forgeplan.layers.case import Case, LayerScore
from specplumb.messages import counted, listed


def score(case: Case) -> LayerScore:
    target, links = case.target, case.workspace.joined[case.target.id]
    mentioned = filter(None, map(case.workspace.find, target.mentions.as_neighbours))
    neighbours = ({each.id for each, _ in links} | {each.id for each in mentioned}) - {target.id}
    detail = f"{counted(len(neighbours), 'neighbour')}, {'with a' if target.has_delta else 'no'} delta"
    if not neighbours:
        what = (
            "add `{target: <its parent's id>, relation: refines}` to `links` in the front matter; "
            "`informs` and `based_on` count too"
        )
        return LayerScore(0, detail, (case.change_in(target.id, what),))
    # People and Forgeplan's command write `supersedes` in opposite directions, so either counts.
    if not target.has_delta and (
        target.status == "superseded" or any(relation == "supersedes" for _, relation in links)
    ):
        others = sorted({each.id for each, relation in links if relation == "supersedes"})
        what = (
            "add a section `## Delta-spec` that says what is ADDED, MODIFIED, REMOVED and UNCHANGED "
            f"between it and {listed(others) or 'its successor'}"
        )
        return LayerScore(1, f"{detail}, though superseding is involved", (case.change_in(target.id, what),))
    return LayerScore(2, detail)
