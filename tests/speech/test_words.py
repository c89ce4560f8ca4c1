import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.speech.words.numbers import cardinal
from assistant.speech.words.pieces import FIRST, LATER, pieces
from assistant.speech.words.rules import spoken

# Print, and then its words.
TABLE = """
Children <12 years | Children under twelve years
> 40 kg | over forty kilograms
≥18 | at least eighteen
<0.5g | under nought point five grams
Every 4\N{EN DASH}6 hours | Every four to six hours
4 - 6 hours | four to six hours
2\N{EN DASH}8°C | two to eight degrees Celsius
20 °C - 25 °C | twenty degrees Celsius to twenty-five degrees Celsius
-18°C | minus eighteen degrees Celsius
\N{MINUS SIGN}5 °F | minus five degrees Fahrenheit
Milk - 2 pints | Milk, two pints
q4-6h | every four to six hours
5'10" | five foot ten
COVID-19 | covid nineteen
1-0-1 | one dash zero dash one
-$246.31 | minus two hundred forty-six dollars thirty-one
£3.50 | three pounds fifty
£3.05 | three pounds and five pence
£0.50 | fifty pence
$1.00 | one dollar
1.234,56 € | one thousand two hundred thirty-four euros fifty-six
₹1,00,000 | one hundred thousand rupees
$1.5m | one point five million dollars
$3/lb | three dollars per pound
1/2 tablet | half a tablet
¼ TABLET | a quarter of a tablet
¾ tsp | three quarters of a teaspoon
1 1/2 | one and a half
1½ | one and a half
1-1/2 cups | one and a half cups
1/2-1 tablet | a half to one tablet
11/2 | eleven slash two
Page 1/2 | Page one of two
Use by 3/4 | Use by three slash four
128/84 | one hundred twenty-eight over eighty-four
.5 ml | nought point five millilitres
1,5 mg | one point five milligrams
0,125 mg | nought point one two five milligrams
1,500 mg | one thousand five hundred milligrams
1 000 mg | one thousand milligrams
Take 2 500 mg | Take two, five hundred milligrams
2 x 500MG | two times five hundred milligrams
50 \N{MICRO SIGN}g | fifty micrograms
50 \N{GREEK SMALL LETTER MU}g | fifty micrograms
50 MCG | fifty micrograms
5 mg/5 mL | five milligrams per five millilitres
5.5 mmol/L | five point five millimoles per litre
Flat 4M | Flat four M
For IV use | For I V use
DO NOT EAT IT | do not eat it
VAT 20% | V.A.T. twenty percent
Call 911 | call nine one one
0800 555 0142 | zero eight zero zero, five five five, zero one four two
(555) 123-4567 | five five five, one two three, four five six seven
500-1000 mg | five hundred to one thousand milligrams
03 MAR 27 | three March twenty-seven
12.03.27 | twelve, oh three, twenty-seven
03/04/2027 | oh three, oh four, twenty twenty-seven
25/12/2018 | the twenty-fifth of December twenty eighteen
12/25/2018 | December the twenty-fifth, twenty eighteen
EXP: 11/2027 | expiry: November twenty twenty-seven
You may 2 | You may two
10:05am | ten oh five A.M.
9:00\N{EN DASH}17:30 | nine o'clock to seventeen thirty
Take [unclear] mg | Take unclear milligrams
38.[unclear] °C | thirty-eight point unclear degrees Celsius
I see the mug. | I see the mug.
"""


@pytest.mark.parametrize("row", TABLE.strip().splitlines())
def test_print_becomes_the_right_words(row):
    printed, words = row.split(" | ")
    assert spoken(printed) == words


PRINT = st.lists(
    st.sampled_from([*"0123456789" * 3, *" .,:/-<£$%½⁄²()x\n٣", "mg", " MAR ", "pm", "Call ", "İ"]),  # noqa: RUF001
    max_size=14,
).map("".join)


@settings(max_examples=600)
@given(PRINT | st.text(max_size=30))
def test_no_digit_is_left_for_a_voice_to_guess_at(printed):
    assert not re.search(r"\d", spoken(printed))


@given(st.integers(1, 12), st.integers(1, 12), st.sampled_from("/-."))
def test_a_date_that_could_be_either_way_round_keeps_its_order(first, second, mark):
    words = spoken(f"{first}{mark}{second}{mark}2031")
    assert words == f"{cardinal(first)}, {cardinal(second)}, twenty thirty-one"


@given(
    st.lists(st.sampled_from(["flour,", "£14.25", "and", "2.5 mg", "Stir.", "wheat"]), max_size=120)
)
def test_pieces_are_short_lose_nothing_and_never_part_a_figure(words):
    cut = list(pieces(" ".join(words)))
    assert " ".join(cut) == spoken(" ".join(words))
    assert all(len(piece) <= (LATER if index else FIRST) for index, piece in enumerate(cut))
    assert not any(piece.endswith(("fourteen", "pounds", "point")) for piece in cut)


def test_a_run_of_letters_with_no_space_is_still_cut():
    assert max(map(len, pieces("a" * 1000))) <= LATER + 1
