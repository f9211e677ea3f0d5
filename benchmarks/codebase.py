"""A generated repository whose specs promise its files, and whose code cites its specs."""

import time
from collections.abc import Iterator
from pathlib import Path

from repositories import git

_CRITERIA, _PROPERTIES = 30, 6
_CITING_EVERY = 20
"""With six ids in each such file, 10,000 files have 3,000 citations."""
_FUNCTION = (
    'def {name}(entries):\n    """Sum the entries of one month."""\n' + "    total = sum(entries)\n" * 8
)


def codebase(folder: Path, files: int, commits: int, features: int) -> Path:
    """Half of the files are tests. Each commit adds some, and edits one."""
    git(folder, "init", "-q", "-b", "main")
    contents = [*(_source(number, features) for number in range(files)), *_specs(features)]
    stream = []
    for number in range(commits):
        added = contents[number * len(contents) // commits : (number + 1) * len(contents) // commits]
        stream.append(
            f"commit refs/heads/main\ncommitter B <b@example.invalid> {1_700_000_000 + number} +0000\n"
        )
        stream.append("data 4\nStep\n")
        for path, text in (*added, ("VERSION", f"{number}\n")):
            stream.append(f"M 100644 inline {path}\ndata {len(text)}\n{text}\n")
    git(folder, "fast-import", "--quiet", feed="".join(stream).encode())
    git(folder, "reset", "-q", "--hard")
    time.sleep(1)  # git reads again each file that is as new as its index
    git(folder, "update-index", "--refresh", "--force-write-index")
    return folder


def _path(number: int) -> str:
    package = f"package_{number // 100}"
    return f"src/{package}/ledger_{number}.py" if number % 2 else f"tests/{package}/test_ledger_{number}.py"


def _source(number: int, features: int) -> tuple[str, str]:
    bodies = [_FUNCTION.format(name=f"{'sum' if number % 2 else 'test'}_{number}_{at}") for at in range(15)]
    if number % _CITING_EVERY == 0:
        feature, first = number // _CITING_EVERY % features, number // _CITING_EVERY // features
        for at in range(3):
            cited = (first + at) % _PROPERTIES + 1
            tag = f"# Feature: export-{feature}, Property {cited}: {_title(cited)}\n"
            bodies[at] = f"{tag}# Validates: Requirements {cited}.{at + 1}\n{bodies[at]}"
    return _path(number), "import ledger\n\n\n" + "\n\n".join(bodies)


def _title(number: int) -> str:
    return f"{('Order', 'Rounding', 'Currency', 'Refunds', 'Drafts', 'Time zones')[number - 1]} keeps the sum"


def _specs(features: int) -> Iterator[tuple[str, str]]:
    """Every task is ticked. In each feature, one promises a file that no commit has had."""
    ids = [(at // 5 + 1, at % 5 + 1) for at in range(_CRITERIA)]
    criteria = "".join(
        f"\n### Requirement {group}\n\n" * (at == 1)
        + f"{at}. WHEN month {group}{at} closes THEN the exporter SHALL write it\n"
        for group, at in ids
    )
    properties = "".join(
        f"### Property {at}: {_title(at)}\n\n**Validates: Requirements {at}.1**\n\n"
        for at in range(1, _PROPERTIES + 1)
    )
    for feature in range(features):
        paths = [*(_path(feature * _CRITERIA + at) for at in range(1, _CRITERIA)), f"src/lost_{feature}.py"]
        tasks = "".join(
            f"- [x] {group}.{at} Create `{path}`\n  - _Requirements: {group}.{at}_\n"
            for (group, at), path in zip(ids, paths, strict=True)
        )
        design = f"See [the tasks](tasks.md) and [the code](../../../{paths[0]}).\n\n{properties}"
        for name, text in (("requirements", criteria), ("design", design), ("tasks", tasks)):
            yield f".kiro/specs/export-{feature}/{name}.md", text
