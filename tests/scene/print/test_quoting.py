import pytest

from assistant.intents.rules import understand
from assistant.scene.print.quoting import quote
from assistant.speech.wording import worded
from tests.scene.printing import PAPER, laid_out

RECEIPT = [
    ("CORNER SHOP", ""),
    ("Tel 020 7946 0011", ""),
    ("14/02/2027 10:31", ""),
    ("Tea", "2.40"),
    ("Scone", "3.10"),
    ("SUBTOTAL", "5.50"),
    ("Total tax", "0.55"),
    ("TOTAL", "6.05"),
    ("Cash", "10.00"),
    ("Total savings", "1.00"),
    ("Return by 14/03/2027", ""),
]
BILL = [
    "From: Harbour Water",
    "Bill date: 2 June 2028",
    "Account number: 5512 0098",
    "Previous balance £40.00",
    "Total charges £61.10",
    "Amount due £21.10",
    "Please pay by 30 June 2028",
    "Late fee £5.00",
]
MEDICINE = [
    "LEVOTHYROXINE 50 MCG TABLETS",
    "TAKE 1/2 TABLET BY MOUTH",
    "BEFORE BREAKFAST",
    "Qty: 28",
    "Filled: 03/01/2027",
    "EXP: 09/28",
]
PACKET = [
    "INGREDIENTS: RICE, SESAME OIL,",
    "SOY SAUCE (WHEAT), SALT.",
    "May contain peanuts.",
    "Microwave for 2 minutes.",
    "Packed 01/05/2027",
    "Best before end: see lid",
]


def answer(rows, question):
    return worded(quote(understand(question)[0], laid_out(*rows, pitch=44), PAPER)).text


@pytest.mark.parametrize(
    ("rows", "question", "quoted"),
    [
        (RECEIPT, "What is the total?", "TOTAL 6.05."),
        (RECEIPT, "How much did I spend?", "TOTAL 6.05."),
        (RECEIPT, "How much was the scone?", "Scone 3.10."),
        (RECEIPT, "What is the date?", "14/02/2027."),
        (RECEIPT, "What is the phone number?", "Tel 020 7946 0011."),
        (BILL, "How much do I owe?", "Amount due £21.10."),
        (BILL, "How much is the late fee?", "Late fee £5.00."),
        (BILL, "When must I pay?", "Please pay by 30 June 2028."),
        (BILL, "What is the date of this bill?", "Bill date: 2 June 2028."),
        (BILL, "What is my account number?", "Account number: 5512 0098."),
        (BILL, "Who is this from?", "From: Harbour Water."),
        (MEDICINE, "How many do I take?", "TAKE 1/2 TABLET BY MOUTH BEFORE BREAKFAST."),
        (MEDICINE, "What strength are these?", "LEVOTHYROXINE 50 MCG TABLETS."),
        (MEDICINE, "When does it expire?", "EXP: 09/28."),
        (PACKET, "How long do I cook it?", "Microwave for 2 minutes."),
        (PACKET, "Is it in date?", "Best before end: see lid."),
        (["Oat milk", "£1.85"], "What is the price?", "£1.85."),
        (["Total 12.00", "Total 14.40"], "What is the total?", "Total 12.00. Total 14.40."),
        (["Total 12.00", "Total 14.40", "Cash 20.00", "Change 5.60"], "Total?", "Total 14.40."),
        (["Food Sub-Total 7.10", "Total 7.65"], "What is the total?", "Total 7.65."),
        (["Total GST (RM) 1.20", "Total (RM) 21.20"], "What is the total?", "Total (RM) 21.20."),
        (["Total, 2 items, £9.00"], "What is the total?", "Total, 2 items, £9.00."),
        (["Total 8.00", "Total 0.00"], "What is the total?", "Total 8.00."),
        (["Total 7.02", "Rounding -0.02", "RM 7.00"], "Total?", "Total 7.02. RM 7.00."),
        (["Parking notice", "Fine: £60.00"], "How much do I owe?", "Fine: £60.00."),
        (["Total [unclear]", "Cash 20.00"], "What is the total?", "Total [unclear]."),
    ],
)
def test_a_value_is_quoted_with_its_label_and_no_other(rows, question, quoted):
    assert answer(rows, question) == f"The print says: {quoted}"


@pytest.mark.parametrize(
    ("rows", "question"),
    [
        (MEDICINE[:5], "When does it expire?"),
        (MEDICINE[:1], "How many do I take?"),
        (RECEIPT[:6], "What is the total?"),
        (RECEIPT[:5], "What is the total?"),
        (BILL[:3], "When must I pay?"),
        (BILL, "What is the phone number?"),
    ],
)
def test_what_is_not_in_view_is_not_answered_with_something_else(rows, question):
    said = answer(rows, question)
    assert said.startswith("I see no")
    assert "It is often" in said or "It may be" in said


def test_allergens_get_the_whole_list_and_no_all_clear():
    said = answer(PACKET, "Is this safe for a milk allergy?")
    assert "RICE, SESAME OIL, SOY SAUCE (WHEAT), SALT. May contain peanuts." in said
    assert "I cannot say that it is safe" in said
