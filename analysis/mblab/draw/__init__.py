"""`mblab draw`: pictures of transcripts and point sets. docs/draw.md describes them."""
