"""The configuration's path patterns."""

import pytest

from specplumb.project.patterns import matches

FILES = [
    "a.md",
    "ab.md",
    "docs/a.md",
    "docs/old/a.md",
    "docs/old/deep/b.md",
    "app/docs/a.md",
    "old",
    "x/old/c.md",
]
BROKEN = "- [ ] 1. A\n  - _Requirements: 9.9_\n"


@pytest.mark.parametrize(
    "patterns",
    [
        *(
            [each]
            for each in ("*.md", "?.md", "a?.md", "[ab].md", "/a.md", "docs", "docs/", "old/", "docs/*")
        ),
        *(
            [each]
            for each in ("docs/*.md", "*/a.md", "docs/**", "docs/*/", "**/old", "docs/**/b.md", "docs?a.md")
        ),
        ["docs/*", "!docs/old"],
        ["*.md", "!a.md"],
        ["!a.md", "*.md"],
        ["*.md", "!docs/**/*.md", "b.md"],
    ],
    ids=" ".join,
)
def test_they_match_what_git_ignores(repo, patterns):
    for path in FILES:
        repo.write(path, "")
    repo.write(".git/info/exclude", "\n".join(patterns))
    ignored = repo.git("ls-files", "--others", "--ignored", "--exclude-standard").splitlines()
    assert sorted(path for path in FILES if matches(tuple(patterns), path)) == ignored


@pytest.mark.parametrize(
    ("pattern", "matched", "spared"),
    [
        ("./docs", "docs/a.md", "app/docs/a.md"),
        ("docs\\old", "docs/old/a.md", "docs/a.md"),
        ("docs/**.md", "docs/old/deep/b.md", "a.md"),
        ("docs/**.md", "docs/a.md", "docs/a.txt"),
        ("**.draft.md", "docs/a.draft.md", "docs/a.md"),
        ("app/[id]", "app/[id]/a.md", "app/other/a.md"),
        ("app/[user-id]", "app/[user-id]/a.md", "app/u/a.md"),
        ("[a&&b]", "docs/[a&&b]/a.md", "docs/a.md"),
        ("#drafts", "docs/#drafts/a.md", "docs/drafts/a.md"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_spellings_that_git_lacks_keep_their_meaning(pattern, matched, spared):
    assert (matches((pattern,), matched), matches((pattern,), spared)) == (True, False)


@pytest.mark.parametrize(
    ("pattern", "is_matched"), [(".", True), ("./", True), ("!", False), ("/", False), ("[", False)]
)
def test_no_pattern_is_a_crash(pattern, is_matched):
    assert matches((pattern,), "docs/a.md") is is_matched


@pytest.fixture
def features(folder):
    for name in ("loans", "old-loans"):
        folder.write(f".kiro/specs/{name}/tasks.md", BROKEN)
    return folder


def levels(project):
    return [(each["path"].split("/")[2], each["level"]) for each in project.findings("--level", "note")]


@pytest.mark.parametrize(
    "exclude", ['[".kiro/specs/*", "!.kiro/specs/loans"]', '["*loans", "!loans"]', '["old-*/"]']
)
def test_an_exception_to_an_exclusion_is_checked(features, exclude):
    assert levels(features.write(".specplumb.toml", f"exclude = {exclude}")) == [("loans", "error")]


def test_a_named_folder_is_excluded_by_a_pattern_for_folders(features):
    result = features.write(".specplumb.toml", 'exclude = ["loans/"]').run("check", ".kiro/specs/loans")
    assert (result.exit_code, "excludes it" in result.stderr) == (0, True)


def test_more_places_may_have_exceptions(folder):
    for name in ("loans", "sample"):
        folder.write(f"docs/plans/{name}/tasks.md", BROKEN)
    folder.write(".specplumb.toml", '[paths]\nkiro = ["docs/plans/*", "!sample"]')
    assert (levels(folder), folder.json("check")["skipped"]) == ([("loans", "error")], [])


def test_the_last_level_by_path_wins(features):
    features.write(
        ".specplumb.toml", '[path-levels]\n".kiro" = { P1 = "note" }\n"old-*" = { P1 = "warning" }'
    )
    assert levels(features) == [("loans", "note"), ("old-loans", "warning")]


def test_a_configuration_may_be_named(features, tmp_path):
    features.write(".specplumb.toml", 'ignore = ["P1"]').write("ci/strict.toml", 'exclude = ["old-loans"]')
    assert features.found("--config", "ci/strict.toml") == ["P1 tasks.md:2:20"]
    missing = features.run("check", "--config", "ci/none.toml")
    assert (missing.exit_code, "ci/none.toml cannot be read" in missing.stderr) == (2, True)


def test_a_whole_number_may_be_written_as_the_schema_allows(folder):
    folder.copy_example(".specs/features/month-export").write(
        ".specplumb.toml", "[thresholds]\ntraces-per-task = 1.0"
    )
    (finding,) = folder.findings()
    assert finding["message"] == "t-csv-writer has 2 traces. Split it into tasks of 1 or fewer."
