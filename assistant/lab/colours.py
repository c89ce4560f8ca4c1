"""The colours of every plot and drawing. They are Okabe and Ito's, which suit colour blindness."""

BLUE, ORANGE, GREEN = (0, 114, 178), (230, 159, 0), (0, 158, 115)
PURPLE, SKY, GREY = (204, 121, 167), (86, 180, 233), (153, 153, 153)

COLOURS = [f"#{bytes(colour).hex()}" for colour in (BLUE, ORANGE, GREEN, PURPLE, SKY, GREY)]
MARKERS = "osD^vP<>Xhp*"  # one for each series, so that none differs by colour alone
