"""What each viewer may see and hear. Nothing outside this folder decides what is secret."""
