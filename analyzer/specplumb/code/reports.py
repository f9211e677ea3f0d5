"""Reads the reports that a run of the tests has left: JUnit XML, and coverage as Cobertura or LCOV."""

import os
import re
from collections.abc import Iterable, Iterator
from glob import glob
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from specplumb.code.results import Case
from specplumb.errors import CannotCheck, Unreadable
from specplumb.model.coverage import Coverage, Lines
from specplumb.sources.paths import basename
from specplumb.sources.working_tree import read_bounded
from specplumb.syntax.encoding import decode

MAX_REPORT_BYTES = 64 * 1024 * 1024
_MOST_ELEMENTS = 2_000_000
_LCOV_LINE = re.compile(r"(?m)^[ \t]*(?:SF:(?P<path>.+)|DA:(?P<line>[0-9]{1,9}),(?P<hits>-?[0-9.e+]+))")

_Hits = Iterator[tuple[str, str, bool]]
"""A file, a line, and whether it ran."""


def read_junit(paths: Iterable[str]) -> list[Case]:
    cases: list[Case] = []
    for path in _expanded(paths):
        try:
            cases += _cases(_xml(read_bounded(path, MAX_REPORT_BYTES)))
        except Unreadable as error:
            raise CannotCheck(f"The JUnit report {path} cannot be read: {error}.") from None
    return cases


def read_coverage(paths: Iterable[str]) -> Coverage:
    """A line counts as run if any report says so."""
    files: dict[str, dict[str, bool]] = {}
    for path in _expanded(paths):
        try:
            data = read_bounded(path, MAX_REPORT_BYTES)
            is_xml = data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
            hits = list(_cobertura(_xml(data)) if is_xml else _lcov(decode(data).with_newlines()))
            if not hits:
                raise Unreadable("it has no lines of any file, as Cobertura XML or LCOV gives them")
        except Unreadable as error:
            raise CannotCheck(f"The coverage report {path} cannot be read: {error}.") from None
        for file, line, ran in hits:
            lines = files.setdefault(file.replace("\\", "/").removeprefix("./"), {})
            lines[line] = ran or lines.get(line, False)
    by_name: dict[str, dict[str, Lines]] = {}
    for file, lines in files.items():
        by_name.setdefault(basename(file), {})[file] = Lines(sum(lines.values()), len(lines))
    return Coverage(by_name)


def _expanded(patterns: Iterable[str]) -> list[str]:
    """A wildcard that fits no file is kept, so that it is refused by name."""
    found = (
        [each] if os.path.lexists(each) else sorted(glob(each, recursive=True)) or [each] for each in patterns
    )
    return list(dict.fromkeys(path for paths in found for path in paths))


def _xml(data: bytes) -> Element:
    """A DOCTYPE is let through, since Cobertura has one. Nothing that it names is fetched."""
    if not data.strip():
        raise Unreadable("it is empty")
    if data.count(b"<") - data.count(b"</") > _MOST_ELEMENTS:
        raise Unreadable(f"it has more than {_MOST_ELEMENTS:,} elements")
    try:
        return ElementTree.fromstring(data)
    except DefusedXmlException:
        raise Unreadable("it declares XML entities, which no report needs") from None
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise Unreadable(f"it is not valid XML ({error})") from None


def _cases(root: Element) -> list[Case]:
    from junitparser import JUnitXml, JUnitXmlError, Skipped, TestCase, TestSuite

    def cases_in(holder: Any, suites: tuple[str, ...], file: str) -> Iterator[Case]:
        for case in holder.iterchildren(TestCase):
            faults = [each for each in case.result if not isinstance(each, Skipped)]
            yield Case(
                case.name or "",
                case.classname or "",
                suites,
                case._elem.get("file") or file,
                "failed" if faults else "skipped" if case.result else "passed",
            )
        for suite in holder.iterchildren(TestSuite):
            yield from cases_in(suite, (*suites, suite.name or ""), suite._elem.get("file") or file)

    try:
        return list(cases_in(JUnitXml.fromroot(root), (), ""))  # type: ignore[arg-type]
    except JUnitXmlError:
        raise Unreadable(f"it starts with <{root.tag[:40]}>, and not <testsuites> or <testsuite>") from None
    except RecursionError:
        raise Unreadable("its suites are nested too deeply") from None


def _cobertura(root: Element) -> _Hits:
    sources = [each.text.strip() for each in root.iterfind("sources/source") if each.text]
    folder = sources[0].rstrip("/\\") + "/" if len(sources) == 1 else ""
    for each in root.iter("class") if root.tag == "coverage" else ():
        name = each.get("filename", "")
        file = name if re.match(r"/|[A-Za-z]:", name) else folder + name
        for line in each.iterfind("lines/line"):
            yield file, line.get("number", ""), line.get("hits", "0") != "0"


def _lcov(text: str) -> _Hits:
    file = ""
    for match in _LCOV_LINE.finditer(text):
        if match["path"]:
            file = match["path"].strip()
        elif file:
            yield file, match["line"], match["hits"] != "0"
