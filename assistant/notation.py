"""How figures are printed. The reader, the questions and the voice all go by these."""

UNCLEAR = "[unclear]"  # it stands in a text for whatever could not be made out
FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞"
CURRENCY = "[$£€₹¥]"
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
MONTH = f"(?:{'|'.join((*MONTHS, 'Sept', *(month[:3] for month in MONTHS)))})(?![a-z])"
