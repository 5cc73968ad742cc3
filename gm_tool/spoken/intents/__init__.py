"""What depends on the meaning of a command, once for all languages."""
