"""What coding agents are given: a hook each, and a few lines in `AGENTS.md`."""

from specplumb.agents.contracts import AGENTS
from specplumb.onboarding.additions import Additions, appended
from specplumb.onboarding.json_files import merged

GUIDE_PATH = "AGENTS.md"
GUIDE = """## Specs

- After editing a spec or ticking a task, run `specplumb check --base HEAD`, and mend what it reports.
- `specplumb next` lists the tasks that can start, and `specplumb show ID` gives all that one needs.
- Change an id with `specplumb rename OLD NEW`, which updates every reference.
- Add a numbered criterion at the end of its list. If you insert one, add `--fix` to that check.
"""


def agents_in_use(files: Additions) -> list[str]:
    return [name for name, agent in AGENTS.items() if any(map(files.has, agent.signs))]


def has_hook(settings: str, name: str) -> bool:
    return f"agent-hook {name}" in settings


def add_hook(files: Additions, name: str, flags: str) -> None:
    agent = AGENTS[name]
    registration = agent.registration(f"specplumb agent-hook {name}{flags}")
    files.add(
        agent.settings,
        f"{agent.title} hears what its turn broke",
        lambda text: text if has_hook(text, name) else merged(text, registration),
    )


def add_guide(files: Additions) -> None:
    files.add(
        GUIDE_PATH,
        "agents learn the commands",
        lambda text: text if "specplumb" in text else appended(text, "\n" * bool(text.strip()) + GUIDE),
    )
