"""Plans the parts that were chosen."""

import shlex
import shutil
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from specplumb.agents.contracts import AGENTS
from specplumb.onboarding import agents, pre_commit, workflow
from specplumb.onboarding.additions import Additions
from specplumb.onboarding.origin import Origin, require_usable
from specplumb.project.location import relative_to
from specplumb.project.opening import Project


class Wishes(NamedTuple):
    hook: bool
    action: bool
    agents: tuple[str, ...]
    guide: bool


class Setup:
    def __init__(
        self, project: Project, files: Additions, find_origin: Callable[[], Origin], has_graphs: bool
    ) -> None:
        """`files` are rooted at the top level. The origin is looked for only if a new entry needs it."""
        self._files = files
        self._find_origin = find_origin
        self._has_graphs = has_graphs
        self._root = project.prefix
        config = project.location.config
        given = {"--root": self._root, "--config": config and relative_to(config, files.root)}
        self._arguments = [word for flag, value in given.items() if value for word in (flag, value)]
        """What makes a hook, which runs at the top level, look where this run does."""
        self.advice: list[str] = []
        """Lines on what is left for the user to do."""
        self.uses_pre_commit = False

    def has_begun(self) -> bool:
        """Some hook or workflow runs specplumb already."""
        files = self._files
        return (
            pre_commit.is_configured(files.text(pre_commit.CONFIG))
            or pre_commit.advice_for_other_manager(files, False, []) == []
            or workflow.existing(files) is not None
            or any(agents.has_hook(files.text(agent.settings), name) for name, agent in AGENTS.items())
        )

    def plan(self, wishes: Wishes) -> None:
        if wishes.hook:
            self._hook()
        if wishes.action:
            self._workflow()
        for name in wishes.agents:
            agents.add_hook(self._files, name, "".join(f" {shlex.quote(each)}" for each in self._arguments))
            self.advice += (
                [AGENTS[name].caveat] if AGENTS[name].caveat and self._files.planned[-1].data else []
            )
        if wishes.guide:
            agents.add_guide(self._files)
        if wishes.agents and not shutil.which("specplumb"):
            self.advice.append("Put specplumb on the PATH, or the agents will not find it.")

    def _hook(self) -> None:
        advice = pre_commit.advice_for_other_manager(self._files, self._has_graphs, self._arguments)
        self.advice += advice or []
        self.uses_pre_commit = advice is None
        if self.uses_pre_commit:
            self._files.add(pre_commit.CONFIG, "each commit is checked", self._with_our_hooks)

    def _with_our_hooks(self, text: str) -> str:
        if pre_commit.is_configured(text):
            return text
        return pre_commit.with_our_hooks(text, self._origin, self._has_graphs, self._arguments)

    def _workflow(self) -> None:
        self._files.add(
            workflow.existing(self._files) or workflow.PATH,
            "pull requests are checked",
            lambda text: text or workflow.workflow(self._origin, self._root),
        )

    @cached_property
    def _origin(self) -> Origin:
        origin = self._find_origin()
        require_usable(origin)
        if origin.is_local:
            self.advice.append(
                f"Only this machine can install from {origin.url}. Before others use these files, "
                "put a URL that they can reach in its place."
            )
        return origin
