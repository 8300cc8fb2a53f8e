"""Arabic segmentation and tagging: from words in context to morphemes, tags, lemmas and features."""
