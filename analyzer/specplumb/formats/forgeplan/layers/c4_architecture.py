"""C4: does a decision about several modules have a diagram?"""

from specplumb.formats.forgeplan.layers.case import OVERRIDDEN, TACTICAL, Case, LayerScore
from specplumb.formats.forgeplan.settings import ForgeplanSettings
from specplumb.messages import counted, listed
from specplumb.sources.paths import join, parent


def score(case: Case) -> LayerScore:
    target, settings = case.target, case.context.settings.of(ForgeplanSettings)
    modules, paths, has_diagram, mentions_c4 = target.architecture
    if target.depth == "tactical":
        return TACTICAL
    if target.kind not in ("adr", "rfc"):
        return LayerScore(None, "not an ADR or RFC")
    if len(modules) < settings.c4_modules:
        return LayerScore(None, f"names fewer than {settings.c4_modules} modules")
    if case.is_among(settings.c4_not_applicable):
        return OVERRIDDEN
    trigger = f"{counted(len(modules), 'module')} ({listed(modules, 4)})"
    if paths or has_diagram:
        absent = [
            path for path in paths if not case.context.has_file(join(parent(case.workspace.path), path))
        ]
        return LayerScore(
            2, f"{trigger}; has a diagram" + (f", but {listed(absent)} does not exist" if absent else "")
        )
    change = case.change_in(
        target.id,
        f"add a `mermaid` fence with a `flowchart` of its {trigger}, or a link to a diagram in `docs/c4/`",
    )
    return LayerScore(
        int(mentions_c4),
        f"{trigger}; {'C4 is mentioned, but the' if mentions_c4 else 'a'} diagram is missing",
        (change,),
    )
