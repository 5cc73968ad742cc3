"""Reading the words of a test into its terms."""
