"""Generated repositories of any size. The same arguments give the same files."""

from pathlib import Path

from repositories import git


def mikado_history(folder: Path, nodes: int, graph_commits: int, commits: int) -> Path:
    """A long history, through which the graph's commits are spread evenly."""
    git(folder, "init", "-q", "-b", "main")
    every = commits // graph_commits
    subjects = (
        f"{'refactor(mikado-graph):' if n % every == 0 else 'feat:'} step {n}" for n in range(commits)
    )
    stream = "".join(
        f"commit refs/heads/main\ncommitter B <b@example.invalid> {1_700_000_000 + n} +0000\n"
        f"data {len(subject)}\n{subject}\n"
        for n, subject in enumerate(subjects)
    )
    git(folder, "fast-import", "--quiet", feed=stream.encode())
    hashes = git(folder, "rev-list", "--reverse", "HEAD").split()[::every]
    lines = [
        "graph TD",
        "%% no-golden-master: covered",
        "G((Goal: Reports export while the database is read-only))",
    ]
    for n in range(nodes):
        evidence = f"discovered: {hashes[n * graph_commits // nodes][:10]}<br/>error: file{n}.py:1: NameError"
        lines += [
            f'N{n}["[ ] {{N{n}}} Step {n}<br/>{evidence}"]',
            f"{f'N{n // 3 - 1}' if n > 2 else 'G'} --> N{n}",
        ]
    (folder / "mikado-reports.md").write_text("```mermaid\n" + "\n".join(lines) + "\n```\n")
    return folder
