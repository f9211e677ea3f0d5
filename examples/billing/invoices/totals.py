"""Feature: invoice-totals"""


def total(lines: list[int], discount: int = 0) -> int:
    return max(0, sum(lines) - discount)  # Requirements 1.1, 1.3


def with_tax(cents: int, percent: int) -> int:
    return cents + (cents * percent + 50) // 100  # Requirement 1.2
