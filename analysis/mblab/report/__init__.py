"""Figures, a table and a web page from result files."""
