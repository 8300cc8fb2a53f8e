"""From the selector's beliefs and the user's settings to edits of the text, and from edits back to tokens."""
