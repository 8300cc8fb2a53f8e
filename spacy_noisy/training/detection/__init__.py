"""Builds the language detector's models: `python -m spacy_noisy.training.detection DATA_TRAIN_DIR`."""
