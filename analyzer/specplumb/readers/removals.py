"""The files that tasks say to delete. A warm run asks too, so this imports no other reader."""

import re
from collections.abc import Iterable

from specplumb.model.elements import Task
from specplumb.sources.paths import basename

_REMOVES = r"""(?xi)
      \b (?: delet(?:e|ed|ion) | remov(?:e|ed|al) | drop | retire | temporary | throwaway
           | eliminar | remover | supprimer | lösch\w+ | удал\w+ ) \b
    | \b (?: move | rename | rewrite | migrate ) \b [^→\n]{0,200}+ →
    | 删除 | 刪除 | 移除 | 削除 | 삭제
"""


def removed_names(tasks: Iterable[Task]) -> set[str]:
    """Those of the files that a task may delete. A squashed history has no sign of one that came and went."""
    return names_removed_in(text.value for task in tasks for text in task.texts)


def tasks_undone_by(tasks: Iterable[Task]) -> set[str]:
    """As in "Remove the sample files (T012, T016)"."""
    titles = (each.title for each in tasks if re.search(_REMOVES, each.title))
    lists = (match[1] for each in titles if (match := re.search(r"\bfiles\b[^(]*\((T[0-9][^)]*)", each)))
    return {name for each in lists for name in re.findall("T[0-9]+", each)}


def names_removed_in(texts: Iterable[str]) -> set[str]:
    removing = (text for text in texts if re.search(_REMOVES, text))
    return {basename(name) for text in removing for name in re.findall(r"[\w.\[\]-]+\w", text)}
