from itertools import permutations

from invoices.totals import total, with_tax


# Feature: invoice-totals, Property 1: Order does not change the sum
# Validates: Requirements 1.1
def test_any_order():
    assert {total(list(lines)) for lines in permutations([100, 250, 5])} == {355}


# Feature: invoice-totals, Property 1: A total is never negative
# Validates: Requirements 1.3
def test_large_discount():
    assert total([100], discount=500) == 0


def test_half_a_cent():
    """Validates: Requirements 1.2"""
    assert with_tax(50, percent=1) == 51
