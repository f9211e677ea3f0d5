"""The table `[thresholds]` of the configuration."""

from typing import Annotated, NamedTuple


class Thresholds(NamedTuple):
    center_link_words: Annotated[int, "F1: the fewest words in a center link."] = 8
    traces_per_task: Annotated[int, "F4: the most traces of one task."] = 5
    center_test_words: Annotated[int, "F6: the fewest words in each part of a center test."] = 10


TABLE = Thresholds
