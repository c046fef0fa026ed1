"""The colours of both the window and figures. Those that carry meaning suit colour blindness."""

# Okabe and Ito's palette, with a grey and a violet for its black and its pale yellow.
SERIES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8e6bd0", "#8a8a8a")

# The window's light scheme and the figures share these.
INK = "#18202f"
MUTED = "#596273"
RULE = "#dfe3ea"  # a faint line
ACCENT = "#2563eb"
TINT = "#e8eefd"  # behind what is picked out
PALE = "#9db4ea"  # a bar that is not the longest

# Blue is against and orange is for. Each runs from strong to faint, on white.
AGAINST = "#0b3d78", "#4b9bd5"
FOR = "#8f2d04", "#f0923a"


def series_colour(number: int) -> str:
    """The colour of the series with this number. The colours repeat when they run out."""
    return SERIES[number % len(SERIES)]
