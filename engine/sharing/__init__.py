"""An answer and its inputs as text for other programs. The window loads it, so nothing here is heavy."""
