"""Our parser against others, on the same data, time and threads."""
