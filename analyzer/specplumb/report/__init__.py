"""One renderer an output format: a module with `render(report) -> str`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from specplumb.lint.result import Report

FORMATS = ("text", "json", "sarif", "github", "markdown", "gitlab", "lint-spec")


def render(format_name: str, report: "Report") -> str:
    output: str = import_module(f"{__name__}.{format_name.replace('-', '_')}").render(report)
    return output
