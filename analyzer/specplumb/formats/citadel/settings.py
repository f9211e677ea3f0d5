"""The table `[citadel]` of the configuration."""

from typing import Annotated, NamedTuple

from specplumb.settings import NONE_GIVEN, Words, WordsByName, word_list


class CitadelSettings(NamedTuple):
    ready_score: Annotated[int, "INV7: the INVEST points that a task needs before work starts."] = 7
    simple_hours: Annotated[float, "INV5: the top of tier S."] = 2.0
    medium_hours: Annotated[float, "INV5: the top of tier M."] = 8.0
    complex_hours: Annotated[float, "INV5: the top of tier C."] = 24.0
    very_complex_hours: Annotated[float, "INV5: the top of tier VC."] = 40.0
    medium_coverage: Annotated[float, "WORK12: the percentage of lines that tier M asks for."] = 60.0
    complex_coverage: Annotated[float, "WORK12: the same for tiers C and VC."] = 80.0
    hours_per_day: Annotated[float, "For estimates written in days."] = 8.0
    testable_criteria: Annotated[int, "INV6: the criteria needed for both points."] = 3
    many_dependencies: Annotated[int, "INV1: the open dependencies that cost both points."] = 3
    enabler_types: Annotated[Words, "INV3: task types that earn a point without a requirement."] = word_list(
        "infrastructure, enabler"
    )
    prescriptive_verbs: Annotated[Words, "INV2: first words that dictate the construction."] = word_list(
        "use, implement, install, refactor"
    )
    requirement_prefixes: Annotated[Words, "How the ids of requirements start."] = word_list("FR, NFR, SEC")
    aliases: Annotated[WordsByName, 'More names for each metadata key, as in `depends_on = ["after"]`.'] = (
        NONE_GIVEN
    )
    fitness_command: Annotated[
        Words, "What `specplumb fitness` runs; `{adr}` stands for a decision's id."
    ] = ()

    def requirement_stems(self) -> Words:
        """Each prefix as it stands in an id, such as `FR-`."""
        return tuple(f"{each.upper()}-" for each in self.requirement_prefixes)


TABLE = CitadelSettings
