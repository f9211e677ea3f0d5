"""Discovery, the rule registry, the run loop and the filters on its findings."""
