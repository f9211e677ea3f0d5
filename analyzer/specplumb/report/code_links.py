"""How the places in code that cite an element are worded, by every command."""

from collections.abc import Iterable, Iterator
from typing import Any

from click import style

from specplumb.messages import counted, listed, shorten
from specplumb.model.code_links import RESULTS, Cite, CodeLinks, Tally, Tested, tests_among
from specplumb.model.unit import Unit
from specplumb.report.escaping import code_span, for_markdown, for_terminal
from specplumb.report.places import place_data, place_text
from specplumb.sources.paths import join

NO_TEST = "no test cites it"
"""Never "untested": many tests cite nothing."""
_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow"}
_MOST_PLACES = 4
_MOST_FAILED = 20


def cites_data(cites: Iterable[Cite]) -> list[dict[str, Any]]:
    return [
        {
            **place_data(each.span),
            "test": each.test is not None,
            "title": each.test and each.test.title,
            "result": each.result,
        }
        for each in cites
    ]


def tally_data(links: CodeLinks | None) -> dict[str, Any]:
    """What a command's JSON gains: nothing, if the code was not looked at."""
    if links is None:
        return {}
    places = [{**place_data(span), "id": written} for span, written in links.unresolved]
    return {"code": {**links.tally._asdict(), "unresolved_at": places}}


def tally_sentences(tally: Tally) -> list[str]:
    if not (tally.resolved or tally.unresolved):
        sentences = ["No comment or test title in the code cites an id of these specs."]
    else:
        sentences = [f"Linked {counted(tally.resolved, 'citation')} in the code."]
    if tally.unresolved:
        sentences[0] += (
            f" Left out {tally.unresolved:,} whose spec cannot be told: "
            'name it in the file, as in a comment "Feature: <its folder>".'
        )
    if tally.results is not None:
        failed = f", of which {tally.unmatched_failed:,} failed" if tally.unmatched_failed else ""
        rest = (
            f" Left out {tally.unmatched:,} not matched to a citing test{failed}." if tally.unmatched else ""
        )
        sentences.append(f"Matched {counted(tally.results - tally.unmatched, 'test result')}.{rest}")
    return sentences


def cite_summary(cites: list[Cite], wants_a_test: bool) -> Iterator[str]:
    """For `trace`: a line for the tests, and one for other code."""
    tests = [each for each in cites if each.test]
    # What failed must not be what is cut.
    for label, places in (
        ("tests", sorted(tests, key=lambda each: each.result != "failed")),
        ("code", [each for each in cites if not each.test]),
    ):
        names = [place_text(each.span) + _result(each) for each in places]
        if names:
            yield style(f"      {label} ", dim=True) + listed(list(dict.fromkeys(names)), _MOST_PLACES)
        elif label == "tests" and wants_a_test:
            yield style(f"      {NO_TEST}", dim=True)


def cite_sections(cites: list[Cite]) -> Iterator[str]:
    """For `show`: every place."""
    yield from ("", style("Tests", bold=True, underline=True))
    for each in cites:
        if each.test:
            yield f"  {for_terminal(shorten(each.test.title))}{_result(each)} {place_text(each.span)}"
    if not tests_among(cites):
        yield f"  {NO_TEST.capitalize()}."
    if others := [each for each in cites if not each.test]:
        yield from ("", style("Code", bold=True, underline=True))
        yield from (f"  {place_text(each.span)}" for each in others)


def results_text(tested: Tested) -> str:
    """Such as "1 failed, 3 passed"."""
    numbers = tested._asdict()
    parts = [f"{numbers[each]:,} {each}" for each in RESULTS if numbers[each]]
    rest = tested.cited - sum(numbers[each] for each in RESULTS)
    return ", ".join([*parts, *[f"{rest:,} with no result"] * bool(parts and rest)])


def results_markdown(units: list[Unit], links: CodeLinks, prefix: str) -> str:
    """For a job's summary: a row a spec, and the requirements whose tests failed."""
    rows, failed = [], []
    for unit, spec in [(each, spec) for each in units for spec in each.as_specs()]:
        tested, name = links.tested(unit, spec), code_span(join(prefix, spec.path) or ".")
        if tested.cited:
            cells = (
                name.replace("|", "\\|"),
                f"{tested.cited} of {len(spec.requirements)}",
                results_text(tested) or "–",
            )
            rows.append(f"| {' | '.join(cells)} |\n")
        for each in spec.requirements:
            if tests := [one for one in tests_among(links.of(unit, each)) if one.result == "failed"]:
                titles = listed([for_markdown(shorten(one.title)) for one in tests], 3)
                failed.append(f"- **{for_markdown(shorten(each.id))}** in {name} failed: {titles}\n")
    table = (
        ["| Spec | Requirements that a test cites | Results |\n|---|---|---|\n", *rows, "\n"] if rows else []
    )
    more = [f"- … and {len(failed) - _MOST_FAILED:,} more\n"] if len(failed) > _MOST_FAILED else []
    tally = for_markdown(" ".join(tally_sentences(links.tally)))
    return "".join(
        ["\n## Requirements and their tests\n\n", *table, *failed[:_MOST_FAILED], *more, f"\n{tally}\n"]
    )


def _result(cite: Cite) -> str:
    return " " + style(f"({cite.result})", fg=_COLOURS[cite.result]) if cite.result else ""
