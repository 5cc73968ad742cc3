"""Finding a session's save, and keeping the evening safe when that file fails."""
