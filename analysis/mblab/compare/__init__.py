"""Two strategies head to head, on the command line."""
