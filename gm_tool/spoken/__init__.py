"""Lines as they are said aloud. Each is turned into the plain command that it stands for, and that is what runs."""
