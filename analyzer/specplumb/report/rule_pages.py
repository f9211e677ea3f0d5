"""A rule's documentation as a page: for `explain` and for `docs/rules/`."""

from specplumb.lint.rule import Rule


def page(rule: Rule) -> str:
    formats = ", ".join(rule.formats) or "all"
    return f"# {rule.code} {rule.name}\n\nLevel: {levels(rule)}. Formats: {formats}.\n\n{rule.doc}\n"


def levels(rule: Rule) -> str:
    formats_by_level: dict[str, list[str]] = {}
    for format_name, level in rule.levels.items():
        formats_by_level.setdefault(level, []).append(format_name)
    return "; ".join(
        [rule.level, *(f"{level} for {', '.join(names)}" for level, names in formats_by_level.items())]
    )


def rule_data(rule: Rule) -> dict[str, object]:
    return {
        "code": rule.code,
        "name": rule.name,
        "family": rule.family,
        "level": rule.level,
        "levels": dict(rule.levels),
        "formats": list(rule.formats),
        "summary": rule.summary,
    }
