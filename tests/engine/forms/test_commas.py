import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.forms.commas import with_points
from engine.forms.numbers import whole_number

LOCALES = pytest.mark.parametrize("comma_is_decimal", [False, True])


@LOCALES
@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("0,5", "0.5"),
        ("12,5%", "12.5%"),
        ("-,5", "-0.5"),
        ("5,", "5"),
        ("0,125", "0.125"),
        ("1234,567", "1234.567"),
        ("1,5e-3", "1.5e-3"),
        ("1 in 2,5", "1 in 2.5"),
        ("1,5/4,5", "1.5/4.5"),
        ("2,50 €", "2.50 €"),
        ("1,000,000", "1000000"),
        ("1.000.000", "1000000"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("0,5 * max(1,5) + 2,5", "0.5 * max(1,5) + 2.5"),
        ('"1,5"', '"1,5"'),
        ("1,2,3", "1,2,3"),
        ("0.125", "0.125"),
    ],
)
def test_what_has_one_meaning_reads_alike_everywhere(typed, stored, comma_is_decimal):
    assert with_points(typed, comma_is_decimal=comma_is_decimal) == (stored, "")


@pytest.mark.parametrize(
    ("typed", "comma_is_decimal", "stored", "note"),
    [
        ("1,250", False, "1250", "“1,250” is read as 1250. For 1.25, type a point."),
        ("1,250", True, "1.250", "“1,250” is read as 1.25. For 1250, type it with no mark."),
        ("1.000", True, "1.000", "“1.000” is read as 1. For 1000, type it with no mark."),
        ("1.000", False, "1.000", ""),
    ],
)
def test_what_has_two_goes_by_the_locale_and_says_so(typed, comma_is_decimal, stored, note):
    assert with_points(typed, comma_is_decimal=comma_is_decimal) == (stored, note)


@given(st.integers(0, 10**7), st.text("0123456789", min_size=1, max_size=6))
def test_a_decimal_comma_is_read_as_one_or_remarked_on(whole, tail):
    typed, meant = f"{whole},{tail}", f"{whole}.{tail}"
    assert with_points(typed, comma_is_decimal=True).text == meant
    elsewhere = with_points(typed, comma_is_decimal=False)
    assert elsewhere.text == meant or elsewhere.note


def test_a_whole_number_has_no_comma_that_could_be_decimal():
    assert whole_number("2,500", "N", 0, 10**7) == 2500
    assert whole_number("2 500", "N", 0, 10**7, comma_is_decimal=True) == 2500
    with pytest.raises(InputError, match="For 2500, type it with no comma"):
        whole_number("2,500", "N", 0, 10**7, comma_is_decimal=True)
