"""Words in and out: translations, keywords, typed lines and refusals."""
