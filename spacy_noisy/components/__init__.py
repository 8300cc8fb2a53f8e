"""The thin spaCy side: the tokenizer, the stages as components, and the attributes."""
