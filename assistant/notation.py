"""How figures and dates appear in print, for the reader, the questions and the voice to share."""

UNCLEAR = "[unclear]"  # it stands in a text for whatever could not be made out
FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞"
CURRENCY = "[$£€₹¥]"
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
MONTH = f"(?:{'|'.join((*MONTHS, 'Sept', *(month[:3] for month in MONTHS)))})(?![a-z])"
