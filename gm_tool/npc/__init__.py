"""What the app would do in a seat: pure functions of what that seat may know, a style and a seed."""
