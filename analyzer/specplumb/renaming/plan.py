"""All that a rename changes. It is tried on a copy first, and must leave every link leading where it did."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from specplumb.errors import CannotCheck
from specplumb.lint.baseline import Entry, read_baseline, serialise
from specplumb.lint.checker import Checker
from specplumb.lint.edits import apply_edits
from specplumb.lint.result import Choice, Options
from specplumb.lint.rewrites import Rewrite
from specplumb.lint.source_lines import SourceLines
from specplumb.messages import listed
from specplumb.model.finding import Edit, Finding
from specplumb.model.site import Site
from specplumb.model.symbols import Symbol
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.project.config import BASELINE_NAME
from specplumb.renaming.baseline import followed
from specplumb.renaming.choosing import require_free, require_renamable
from specplumb.renaming.links import LinkEdits
from specplumb.renaming.mentions import (
    Mention,
    file_name_edits,
    files_of,
    is_distinctive,
    look_alikes,
    mentions_in,
)
from specplumb.sources.paths import basename, join, parent
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode

Moves = dict[str, str]


class Renaming(NamedTuple):
    edits: list[Edit]
    rewrites: list[Rewrite]
    """The files with those edits made, under their old paths."""
    moves: Moves
    """A file that is named after the id is renamed with it."""
    baseline: Rewrite | None
    left_alone: list[Span]
    """Places that write the id, and may mean something else by it."""
    remarks: list[str]


def plan_rename(catalog: Catalog, site: Site, symbol: Symbol, new: str, links_only: bool = False) -> Renaming:
    """Raises `CannotCheck` with the reason, if it cannot be done."""
    source, unit = catalog.project.source, catalog.unit(site)
    lines = SourceLines(source)
    require_renamable(unit, symbol, lines)
    if not new or new != new.strip() or not new.isprintable():
        raise CannotCheck(f"{new!r} cannot be an id.")
    if new == symbol.id:
        raise CannotCheck(f"{new} is its name already.")
    links = LinkEdits(unit, symbol, new, lines)
    require_free(unit, symbol, links.new_ids.values(), set(links.new_ids))
    moves = _moves(source, symbol, new)
    files = files_of(unit, catalog)
    paths = list(file_name_edits(files, moves, lines))
    mentions = _clear_of([*paths, *links.in_place()], mentions_in(unit, files, links.spellings(), lines))
    in_text = [each for each in mentions if each.is_sure and not links_only]
    left_alone = [each.edit.span for each in mentions if links_only or not each.is_sure]

    others = [*paths, *(each.edit for each in in_text)]
    trial = _Trial(catalog, site, [*links.in_place(), *others], moves)
    ranges = [*links.ranges_out_of_step(), *(each.edit.span for each in in_text if each.ends_a_range)]
    remarks = _on_ranges(ranges, new)
    if fault := _fault(unit, trial.unit, symbol, new, moves):
        trial = _Trial(catalog, site, [*links.spelt_out(), *others], moves)
        if _fault(unit, trial.unit, symbol, new, moves):
            raise CannotCheck(f"{symbol.id} cannot be renamed to {new}: {fault}")
        remarks = _on_ranges([each.edit.span for each in in_text if each.ends_a_range], new)
        remarks.append(f"Ranges and shortened ids that could not hold {new} were spelt out.")
    left_alone += _untouched(look_alikes(files, symbol, lines), trial.edits, unit)

    entries = read_baseline(source).entries
    pairs, added = _paired(_findings(catalog, site, entries), trial.findings(entries), moves)
    for each in (each for each in added if each.level != "note"):
        finding = f"{each.span.path}:{each.span.line}: {each.rule} {each.message}"
        if each.level == "error":
            raise CannotCheck(f"Renaming {symbol.id} to {new} would bring an error. {finding}")
        remarks.append(f"It brings a warning. {finding}")
    baseline = _baseline(source, entries, followed(entries, pairs))
    return Renaming(trial.edits, trial.rewrites, moves, baseline, left_alone, remarks)


def _on_ranges(ranges: list[Span], new: str) -> list[str]:
    if not ranges:
        return []
    places = listed(list(dict.fromkeys(f"{each.path}:{each.line}" for each in sorted(ranges))))
    return [
        f"A range goes by the order of the document, and so takes in {new} as before. A person may read "
        f"it by the numbers: see {places}."
    ]


class _Trial:
    """The project as it would be."""

    def __init__(self, catalog: Catalog, site: Site, edits: list[Edit], moves: Moves) -> None:
        source = catalog.project.source
        self.edits = sorted(edits)
        files = {path: decode(source.read(path)) for path in {*moves, *(each.span.path for each in edits)}}
        texts, _ = apply_edits({path: file.raw for path, file in files.items()}, [tuple(edits)])
        self.rewrites = [Rewrite(path, files[path], texts[path]) for path in sorted(files)]
        buffers: dict[str, bytes | None] = dict.fromkeys(moves)
        for path, before, after in self.rewrites:
            try:
                buffers[moves.get(path, path)] = before.encode(after)
            except UnicodeEncodeError as error:
                raise CannotCheck(f"{path} cannot be written as {before.encoding}: {error.reason}.") from None
        self._catalog = catalog.with_buffers(buffers)
        self._site = site._replace(files=tuple(sorted(moves.get(each, each) for each in site.files)))
        self.unit = self._catalog.unit(self._site)

    def findings(self, entries: list[Entry]) -> list[Finding]:
        return _findings(self._catalog, self._site, entries)


def _moves(source: Source, symbol: Symbol, new: str) -> Moves:
    path = symbol.span.path
    rest = re.fullmatch(rf"(?is){re.escape(symbol.id)}(\.\w+|[-_ ].*)", basename(path))
    if not (rest and is_distinctive(symbol.id) and symbol.extent.line == 1):
        return {}
    if not re.fullmatch(r"\w[\w.-]*", new):
        raise CannotCheck(f"{path} is named after its id, and {new} cannot be part of a file's name.")
    moved = join(parent(path), (new if basename(path).startswith(symbol.id) else new.lower()) + rest[1])
    if source.exists(moved):
        raise CannotCheck(f"{new} is taken: {moved} exists.")
    return {path: moved}


def _clear_of(edits: list[Edit], mentions: Iterable[Mention]) -> list[Mention]:
    starts = {each.span[:3] for each in edits}
    return [each for each in mentions if each.edit.span[:3] not in starts]


def _untouched(spans: Iterable[Span], edits: list[Edit], unit: Unit) -> list[Span]:
    """Those that no edit reaches into, and that are no definition."""
    starts: dict[tuple[str, int], list[int]] = {}
    for span in (*(each.span for each in edits), *(each.span for each in unit.symbols)):
        starts.setdefault(span[:2], []).append(span.column)
    return [
        each
        for each in spans
        if not any(each.column <= at < each.end_column for at in starts.get(each[:2], ()))
    ]


def _fault(before: Unit, after: Unit, symbol: Symbol, new: str, moves: Moves) -> str | None:
    """No edit adds a line, so a line tells an element on both sides."""

    def row(span: Span) -> str:
        return f"{moves.get(span.path, span.path)}:{span.line}"

    def definitions(unit: Unit) -> Counter[tuple[str, str]]:
        return Counter((row(each.span), each.kind) for each in unit.symbols)

    def ties(unit: Unit) -> set[tuple[str, str, str]]:
        found = ((each, unit.table.target(each)) for each in unit.links)
        return {(row(link.span), link.relation, row(to.span)) for link, to in found if to}

    renamed = after.table.find(new, symbol.scope, symbol.space)
    if not renamed or row(renamed.span) != row(symbol.span) or definitions(before) != definitions(after):
        return f"{row(symbol.span)} would not be read as defining it. Choose a name shaped like the others."
    if lost := ties(before) - ties(after):
        return f"{min(lost)[0]} would no longer lead to {min(lost)[2]}. Choose a name shaped like the others."
    own = {row(each.span) for each in after.symbols if each.id.startswith(new)}
    if gained := {each for each in ties(after) - ties(before) if each[2] not in own}:
        return f"{min(gained)[0]} would come to lead to {min(gained)[2]}."
    return None


def _findings(catalog: Catalog, site: Site, entries: list[Entry]) -> list[Finding]:
    """Also those of rules that ran only when the baseline was made."""
    registry = Checker(catalog, Options()).selection.registry
    recorded = tuple(sorted({each.rule for each in entries if registry.codes(each.rule)}))
    history = any(registry.get(code).stage == "past" for each in recorded for code in registry.codes(each))
    result = Checker(catalog, Options(Choice(extend_select=recorded), history=history), [site]).check(site)
    if result.crashes:
        raise CannotCheck(result.crashes[0])
    return sorted(result.findings, key=lambda each: (each.span, each.rule))


def _paired(
    before: list[Finding], after: list[Finding], moves: Moves
) -> tuple[list[tuple[Finding, Finding]], list[Finding]]:
    """Each finding with what it became, and those that are new."""
    waiting: dict[tuple[str, str, int], list[Finding]] = {}
    for each in before:
        path = moves.get(each.span.path, each.span.path)
        waiting.setdefault((each.rule, path, each.span.line), []).append(each)
    pairs, added = [], []
    for each in after:
        if earlier := waiting.get((each.rule, each.span.path, each.span.line)):
            same = next((one for one in earlier if one.identity == each.identity), earlier[0])
            earlier.remove(same)
            pairs.append((same, each))
        else:
            added.append(each)
    return pairs, added


def _baseline(source: Source, entries: list[Entry], renamed: list[Entry]) -> Rewrite | None:
    if renamed == entries:
        return None
    before = decode(source.read(BASELINE_NAME))
    text = serialise(renamed).decode()
    return Rewrite(BASELINE_NAME, before, text.replace("\n", "\r\n") if "\r\n" in before.raw else text)
