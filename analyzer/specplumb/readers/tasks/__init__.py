"""Task lists as people write them: `outline` finds the tasks, `repeats` the logs, and `links` their ids."""
