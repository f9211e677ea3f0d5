"""Fixes that span files, and writing all of them or none."""

import os

import pytest

from specplumb.api import Edit, Span
from specplumb.errors import CannotCheck
from specplumb.lint.edits import apply_edits
from specplumb.lint.rewrites import plan
from specplumb.project.location import Location
from specplumb.project.opening import open_project

TEXTS = {"a.md": "one two\r\nthree", "b.md": "Given a close\n"}


def edit(path, column, end_column, text, line=1):
    return Edit(Span(path, line, column, line, end_column), text)


RENAME = (edit("a.md", 1, 4, "ONE\n"), edit("b.md", 9, 14, "shut"))


def test_each_edit_goes_to_its_own_file():
    assert apply_edits(TEXTS, [RENAME]) == (
        {"a.md": "ONE\r\n two\r\nthree", "b.md": "Given a shut\n"},
        [RENAME],
    )


@pytest.mark.parametrize(
    "second",
    [
        (edit("a.md", 3, 6, "x"),),
        (edit("a.md", 5, 8, "free"), edit("b.md", 10, 10, "x")),
        (edit("a.md", 5, 8, "free"), edit("c.md", 1, 1, "x")),
        (edit("a.md", 5, 8, "free"), edit("b.md", 1, 2, "x", line=9)),
        (edit("a.md", 5, 8, "x"), edit("a.md", 6, 7, "y")),
    ],
    ids=["overlaps", "overlaps in one file", "unknown file", "past the end", "overlaps itself"],
)
def test_a_fix_that_cannot_go_in_whole_changes_nothing(second):
    assert apply_edits(TEXTS, [RENAME, second]) == apply_edits(TEXTS, [RENAME])


def test_edits_that_only_meet_both_go_in():
    texts, applied = apply_edits(TEXTS, [(edit("a.md", 1, 4, "1"),), (edit("a.md", 4, 5, "-"),)])
    assert (texts["a.md"], len(applied)) == ("1-two\r\nthree", 2)


@pytest.fixture
def files(folder):
    for path, text in TEXTS.items():
        folder.write(path, text.encode())
    return folder


def planned(files, skipped):
    return plan(open_project(Location(root=str(files.path))), [RENAME], skipped)


def on_disk(files):
    return {name: files.read(name) for name in os.listdir(files.path)}


def test_both_files_are_written(files):
    planned(files, []).write()
    assert on_disk(files) == apply_edits(TEXTS, [RENAME])[0]


def test_one_read_only_file_keeps_the_other_as_it_is(files):
    (files.path / "b.md").chmod(0o444)
    skipped = []
    planned(files, skipped).write()
    assert (on_disk(files), skipped) == (TEXTS, ["b.md was left alone: it is read-only."])


def test_a_failure_at_the_last_file_puts_the_first_back(files, monkeypatch):
    replace = os.replace

    def fail_on_b(source, target):
        if target.endswith("b.md"):
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", fail_on_b)
    with pytest.raises(CannotCheck, match=r"b\.md cannot be written: no space left"):
        planned(files, []).write()
    assert on_disk(files) == TEXTS


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can give a file away")
def test_root_does_not_take_a_file_over(files):
    os.chown(files.path / "a.md", 1234, 4321)
    planned(files, []).write()
    status = (files.path / "a.md").stat()
    assert (files.read("a.md")[:3], status.st_uid, status.st_gid) == ("ONE", 1234, 4321)
