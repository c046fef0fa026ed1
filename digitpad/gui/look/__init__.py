"""The design system: tokens, the style sheet and icons that follow them, and the user's choices."""
