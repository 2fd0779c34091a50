"""Exact checks of transcripts and certificates. They share no code with the engine."""
