"""The built-in games. Each is found through its entry point, and knows nothing of the others."""
