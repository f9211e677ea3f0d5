import json
import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, settings

from support import ROOT, Project

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("SPECPLUMB_EXAMPLES", 100)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch):
    """Neither the developer's git set-up nor a hook or CI run around the tests may reach them."""
    for name in list(os.environ):
        if (
            name.startswith(("GIT_", "GITHUB_", "GITHEAD_", "PRE_COMMIT", "FORCE_COLOR", "NO_COLOR"))
            and "SSL" not in name
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("SPECPLUMB_TRACEBACK", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")


@pytest.fixture
def folder(tmp_path):
    """A project outside git."""
    return Project(tmp_path / "project")


@pytest.fixture
def repo(folder):
    return folder.init()


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A repository with this checkout's files as they are now, committed or not."""
    target = tmp_path_factory.mktemp("published")
    clean = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    listing = subprocess.check_output(
        ["git", "ls-files", "-zco", "--exclude-standard"], cwd=ROOT, env=clean, text=True
    )
    for name in listing.split("\0")[:-1]:
        if (ROOT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, target / name)
    identity = "-c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false"
    subprocess.run(
        f"git init -q && git add -A && git {identity} commit -qm Publish",
        shell=True,
        cwd=target,
        env=clean,
        check=True,
    )
    return target


@pytest.fixture
def install_hooks(published, tmp_path_factory, monkeypatch):
    """Commits a project as it is, then installs hooks in it with the real pre-commit."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.getbasetemp() / "pre-commit"))

    def install(project, *hooks):
        revision = Project(published).git("rev-parse", "HEAD")
        config = {
            "default_install_hook_types": ["pre-commit", "pre-merge-commit", "commit-msg"],
            "repos": [{"repo": str(published), "rev": revision, "hooks": [{"id": hook} for hook in hooks]}],
        }
        project.write(".pre-commit-config.yaml", json.dumps(config)).commit("Start")
        done = project.process("pre-commit", "install", "--install-hooks")
        assert done.returncode == 0, done.stdout

    return install
