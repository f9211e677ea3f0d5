"""What the prose of a task list says of `[P]` tasks that share a file."""

import re

from specplumb.readers.tasks.draft import TaskDraft

_OTHER_PARTS = r"(?:different|separate|independent)[ ](?:\w+[ ])?(?:function|section|method|part|class|block)"
_SAME_FILE = rf"""(?xi)
      (?:same|one|single|shared?) (?:[ ]\w+)? [ -]file
    | {_OTHER_PARTS} | (?:different|separate|independent)[ ]test
    | 同一?个?文件 | 不同(?:函数|功能) | 同[じ一]ファイル | 같은[ ]파일 | m[ei]smo[ ]ar[qc]
"""
_IN_ANY_FILE = rf"(?xi) (?:different|separate)[ ]files,?[ ]or\b | same[ ]file | {_OTHER_PARTS}"
_FORBIDS_OR_NAMES = r"""(?xi)
    T[0-9]{2} | n't
    | \b(?: not | never | no[ ]\[P | cannot | avoid | sequen\w+ | serial\w* | conflicts? | unless | except )\b
"""


def knowingly_shared(drafts: list[TaskDraft]) -> set[str]:
    """The tasks of which a note says that they may run together in one file."""
    own = {each.span.line for each in drafts}
    lines = [line for number, line in enumerate(drafts[0].document.lines, 1) if number not in own]
    if any(map(_allows_one_file, lines)):
        return {each.id for each in drafts}
    notes = ((re.findall(r"(?<![A-Za-z])T[0-9]+", line), line) for line in lines)
    return {name for names, line in notes if len(names) > 1 and re.search(_SAME_FILE, line) for name in names}


def _allows_one_file(line: str) -> bool:
    """A legend or a remark that has [P] mean independent work, in whatever file."""
    if "[P]" not in line and "arallel" not in line:
        return False
    said = re.sub(r"\bno \w+ dependencies", "", line)  # the template's other condition
    return re.search(_IN_ANY_FILE, said) is not None and not re.search(_FORBIDS_OR_NAMES, said)
