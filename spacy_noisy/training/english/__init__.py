"""The recipe of the English models: which data they are built from, and how it is read."""
