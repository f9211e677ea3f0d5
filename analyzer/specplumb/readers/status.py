"""What the status of a task or a spec means."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from specplumb.model.elements import Status
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.sections import first_line, up_to
from specplumb.settings import WordLists
from specplumb.syntax.inline import bare, means_empty, plain
from specplumb.syntax.markdown import Document

_PUT_OFF = r"""(?xi) (?: [(\[（【—–] | \s-\s | ~~\s ) \W* (?: priority \W* )? (?: P[0-9] \W+ )?
    (?: (?: deferred | postponed | descoped | removed | dropped | cancell?ed | withdrawn | superseded
          | futur[eoa] | optional | opcional | out[ ]of[ ]scope | post-mvp | backlog | won't | moved
          | deprecated | obsolete | not[ ]in | on[ ]hold | skipped | nice[ ]to[ ]have | stretch )\b
      | 将来 | 延期 | 可选 | オプション | 廃止 | 撤回 | 取り下げ | 未来 | 향후 | 선택 )"""
_BUILT = r"""(?x) (?: [✅✔✓] [\W\w]{0,14} | \b(?: IMPLEMENTED | COMPLETED? | DONE )
    | (?i: [(\[] (?:already[ ])? (?: implemented | completed? | done | existing ) )
    | \(EXISTING\b [^()]*
    | [(（] (?: 已实现 | 已實現 | 已完成 | 実装済み? | 구현[ ]?완료 | implementad[oa] ) ) \W* $"""
_BLOCKED = r"""(?xm)
      (?: ^ | (?<=[\s(]) ) [*_]++ (?i:blocked) [*_]*+ [:：] (?P<reason>.*)        # _Blocked: no API key_
    | ^ (?i:blocked) [:：] (?P<bare>.*)
    | [(\[] (?i:blocked) (?: [ ]?[:：—–-] (?P<remark>[^()\[\]\n]*) )? [)\]]
"""
_STATUS_FIELD = r"(?im)^[*_]*status[*_]*[:：][*_]*(.*)"


class Reading(NamedTuple):
    status: Status | None = None
    """None if none is given, or the words are unknown."""
    held: str = ""
    near_misses: tuple[NearMiss, ...] = ()


def read_status(owner: str, text: Text | None, words: WordLists) -> Reading:
    """By the words that it starts with; a remark may follow."""
    if text is None or means_empty(text.value):
        return Reading()
    if reading := _meaning(text.value, words):
        return reading
    message = (
        f'{owner} has the unknown status "{plain(text.value)[:40]}", and counts as open. '
        "Use pending, in progress, blocked, deferred, skipped, cancelled or complete."
    )
    return Reading(near_misses=(NearMiss(first_line(text), message, owner, "status"),))


def status_field(text: str) -> re.Match[str] | None:
    """A line such as `**Status**: Draft`. Its first group is the value."""
    return re.search(_STATUS_FIELD, text) if "status" in text.lower() else None


def hold_in(prose: Iterable[Text], words: WordLists) -> str:
    """Why a task's own text says that it cannot be started; empty if it does not."""
    for text in prose:
        if "blocked" in text.value.lower() and (mark := re.search(_BLOCKED, text.value)):
            reason = plain(mark["reason"] or mark["bare"] or mark["remark"] or "")
            if not (reason and (means_empty(reason) or reason.lower().rstrip(".") in ("no", "false"))):
                return f"blocked: {reason}" if reason else "blocked"
        stated = status_field(text.value)
        if stated and (reading := _meaning(stated[1], words)) and reading.held:
            return reading.held
    return ""


def stated_status(document: Document) -> Text | None:
    """What a document's front matter, or a field above its first section, gives as its status."""
    if document.front_matter and (given := document.front_matter.data.text("status")):
        return given
    for block in up_to(document.blocks[:20], lambda each: each.level > 1):
        if block.kind == "paragraph" and (field := status_field(block.text.value)):
            return block.text.slice(*field.span(1)).strip(" *_`")
    return None


def is_put_off(title: str) -> bool:
    """Whether a remark such as "(deferred)" says that nothing is to be built for now."""
    return re.search(_PUT_OFF, title[:300]) is not None


def is_marked_as_built(title: str) -> bool:
    """Whether a requirement's heading ends by saying that it is met already."""
    return re.search(_BUILT, title[-60:]) is not None


def status_named(text: str, words: WordLists) -> Status | None:
    reading = _meaning(text, words)
    return reading.status if reading else None


@lru_cache(maxsize=256)
def _meaning(text: str, words: WordLists) -> Reading | None:
    meanings = (
        (words.done, Reading("done")),
        (words.started, Reading("started")),
        (words.waiting, Reading("open")),
        (words.held, Reading("open", held=plain(text))),
        (words.dropped, Reading("dropped")),
    )
    written = _spaced(bare(text))
    return next(
        (reading for names, reading in meanings if written.startswith(tuple(map(_spaced, names)))), None
    )


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower())) + " "
