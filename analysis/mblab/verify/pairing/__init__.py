"""The checker of pairings. docs/pairings.md has the format and the proof."""

FORMAT = "mblab-pairing"
