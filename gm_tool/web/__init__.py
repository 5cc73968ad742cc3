"""The server for the players' phones. Nothing imports it until the GM asks for phones."""
