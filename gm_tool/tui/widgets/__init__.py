"""The few widgets that every screen is built from."""
