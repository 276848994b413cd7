"""The menu bar: one module for each set of commands."""
