"""False friends: dialect words that are spelled like a standard word of another meaning."""
