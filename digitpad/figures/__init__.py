"""What charts say, and figures for slides.

`scales` and the modules named `*_chart` work out what a chart says, for the window and for figures
alike. The other modules draw with matplotlib, which is slow to load: import those on first use.
"""
