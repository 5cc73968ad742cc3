"""An evening: the one entry point for the screen and the command line."""
