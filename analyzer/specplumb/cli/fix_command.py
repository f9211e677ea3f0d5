"""The command that applies the fixes of a check, as its user could type it."""

import os
import shlex
import shutil
import sys

from specplumb.lint.result import Options
from specplumb.project.opening import Project


def fix_command(project: Project, options: Options, is_hook: bool, counts_all: bool) -> str:
    location, choice = project.location, options.choice
    base = options.base
    if is_hook and not (base or counts_all) and project.repository and project.repository.head:
        base = "HEAD"  # and not --staged: a `git commit -a` that fails leaves nothing staged
    values = {
        "--base": base,
        "--root": location.root,
        "--config": location.config,
        "--select": ",".join(choice.select or ()),
        "--extend-select": ",".join(choice.extend_select),
        "--ignore": ",".join(choice.ignore),
        "--level": options.level == "note" and "note",
        "--now": options.now and options.now.isoformat(),
    }
    flags = {
        "--staged": project.is_staged and not is_hook,
        "--history": options.history,
        "--no-git": location.no_git,
        "--no-baseline": not options.use_baseline,
    }
    paths = () if is_hook else location.paths
    return shlex.join(
        [
            _program(),
            "check",
            *(word for name, value in values.items() if value for word in (name, value)),
            *(name for name, is_given in flags.items() if is_given),
            "--fix",
            *(["--"] if any(each.startswith("-") for each in paths) else []),
            *paths,
        ]
    )


def _program() -> str:
    """pre-commit installs us where the user's own shell does not look."""
    folders = os.get_exec_path()
    is_installed_as = os.path.basename(sys.argv[0]).startswith("specplumb")
    if os.environ.get("PRE_COMMIT") and (environment := os.environ.get("VIRTUAL_ENV")):
        folders = [each for each in folders if os.path.dirname(each) != environment]
    is_found = shutil.which("specplumb", path=os.pathsep.join(folders))
    return sys.argv[0] if is_installed_as and not is_found else "specplumb"
