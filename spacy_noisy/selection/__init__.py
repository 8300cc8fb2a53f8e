"""Which words may be ill-formed, what they may stand for, and which reading fits the context."""
