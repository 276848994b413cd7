"""The manual, shown offline in a window of its own."""
