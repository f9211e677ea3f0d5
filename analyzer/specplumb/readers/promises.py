"""The files that a task names, and those of them that its tick vouches for."""

import re
from collections.abc import Iterator

from specplumb.model.elements import Reference, Task
from specplumb.model.text import Text
from specplumb.readers.code_files import is_made_elsewhere, is_source, is_test
from specplumb.readers.paths import is_merely_cited, paths_in
from specplumb.syntax.inline import code_spans

_STANDS_FOR_A_NAME = r"(?i)xxx|yyyy|nnn|timestamp|\.\.|path/to/|\][^/]*$|[$*{<]|/(?:[a-z]|foo|bar|baz)\."
_MAKES = r"""(?xi)
      \b (?: creat(?:e|ed|ing) | writ(?:e|ten|ing) | implement(?:ed|ing)? | add(?:ed)? | build | define
           | author | scaffold | extract | introduce | new | tests?
           | cr[ei]ar | créer | implement[ae]r | implémenter | escr[ei][bv][ei]r | écrire | adicionar
           | añadir | agregar | ajouter | erstell\w+ | implementier\w+
           | созда\w+ | реализ\w+ | напис\w+ | добав\w+ | tạo | viết ) \b
    | 创建 | 創建 | 建立 | 新建 | 新增 | 编写 | 撰寫 | 写入 | 实现 | 實作 | 實現 | 添加 | 测试 | 測試
    | 作成 | 実装 | 追加 | テスト | 생성 | 구현 | 작성 | 추가 | 테스트
"""
_FIELD = r"(?i)\W*(?:(?:new|test|target) )?(?:files?(?:\(s\))?|where|paths?|location)(?: to \w+)?[*_]* ?[:：]"
_HEDGE = r"""(?xi)
      \b (?: or | if | optional(?:ly)? | maybe | such[ ]as | for[ ]example | as[ ]needed | equivalent
           | similar | move | relocate | ou | oder | или | если ) \b
    | \b (?: not | never | don't | without ) [ ] (?: creat | add | writ )
    | [ (]o[ ] (?:en|una?)[ ]                    # "or" in Spanish, but an article in Portuguese
    | \be\.g\b | ± | 或 | 如果 | 若 | 可选 | 可選 | または | 場合 | 必要に応じ | 또는
"""
_EXPLAINS = r"""(?xi)
      \b (?: instead | rather[ ]than | covered[ ](?:by|in|via) | skipped | deferred | superseded | obsolete
           | cancell?ed | descoped | already | not[ ](?:needed|required|created|applicable|implemented)
           | no[ ](?:separate|dedicated|longer) | n/a | \w*deviat\w+ | in[ ]lieu | inlined?
           | (?:merged|folded|consolidated|combined|integrated)[ ](?:in|into|with)
           | (?: implemented | done | landed | delivered | handled | reali[sz]ed | lives? | exists?
               | included | provided | located | placed | added | moved | renamed | replaced )
             [ ] (?:in|as|via|by|inside|under|with) ) \b
    | [(（] (?: using | uses | via | now | actually | part[ ]of | in | \w+ed[ ]in )
      \b [^()]{0,60} \w\.[a-z]{1,5} \b
    | 已[在由通于]|已落地|放弃|已经|已經|已集成|已整合|実装済|既存|既に|이미
    | пропущен | omitid[oa] | 생략
    | ~~ | 跳过 | 跳過 | 略過 | 已存在 | 合并[到入至] | 合併[到入至] | 改[为為] | 不要 | スキップ | 統合済
"""


def named_files(task: Task) -> Iterator[Reference]:
    """Every path with a folder in it, whatever is said of it."""
    yield from task.files
    for line in _lines(task):
        yield from paths_in(line)


def named_sources(task: Task) -> Iterator[Reference]:
    """Those of them that a task could promise. This is quick, and most turn out to exist."""
    return (each for each in named_files(task) if "/" in each.id and _can_be_promised(each.id))


def promised_files(task: Task) -> Iterator[Reference]:
    """The source files that it says to make, with no word of doubt or of another outcome. Once each."""
    found = [(line, each) for line in _lines(task) for each in paths_in(line)]
    # A list of files may stand where there is no prose, as in front matter.
    in_prose = {each.id for _, each in found}
    listed = [each for each in task.files if each.id not in in_prose and "/" in each.id]
    if not (found or listed) or _is_taken_back([each.value for each in task.texts]):
        return
    firsts = {each.id: (line, each) for line, each in reversed(found) if _can_be_promised(each.id)}
    yield from (each for each in listed if _can_be_promised(each.id))
    yield from (each for line, each in reversed(firsts.values()) if _promises(line, each, task))


def _is_taken_back(texts: list[str]) -> bool:
    """By a remark, or by a list of steps of which none is ticked: a heading's tick may be decoration."""
    boxes = {each[:3].lower() for each in texts} & {"[ ]", "[x]"}
    return boxes == {"[ ]"} or any(re.search(_EXPLAINS, each.replace("\n", " ")) for each in texts)


def _lines(task: Task) -> Iterator[Text]:
    texts = (text for text in task.texts if "/" in text.value)
    return (line for text in texts for line in text.lines() if "/" in line.value)


def _can_be_promised(path: str) -> bool:
    return (
        is_source(path)
        and path[0] not in "./~@"
        and not is_made_elsewhere(path)
        and not re.search(_STANDS_FOR_A_NAME, path)
    )


def _remark_with_a_twin(path: str) -> str:
    """Brackets that name another such file may say, in any language, that it went there."""
    return rf"^\S+(?: \w+)? ?[(（][^()（）]*\w\.{re.escape(path.rpartition('.')[2])}\b"


def _promises(line: Text, file: Reference, task: Task) -> bool:
    start = file.span.column - line.span().column
    if re.search(_HEDGE, line.value) or is_merely_cited(line.value, start):
        return False
    # A path within a command or a call is most often an example.
    quoted = (line.value[first:end] for first, end in code_spans(line.value) if first <= start < end)
    if any(each.strip("` ") != file.id for each in quoted):
        return False
    if re.search(_remark_with_a_twin(file.id), line.value[start:]):
        return False
    if re.match(_FIELD, line.value):
        return True
    opening = (each.value.partition("\n")[0] for each in task.prose[:1])
    return is_test(file.id) or any(re.search(_MAKES, each) for each in (line.value, task.title, *opening))
