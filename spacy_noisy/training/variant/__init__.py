"""`spacy-noisy train`: from a config and its data to a variant. The ten shipped languages are built by it."""
