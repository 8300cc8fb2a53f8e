"""Starts `spacy-noisy`. It stands outside the package so that Ctrl-C is quiet during the second that imports take."""

lazy from spacy_noisy import cli

INTERRUPTED = 130


def main() -> int:
    try:
        return cli.main()
    except KeyboardInterrupt:
        return INTERRUPTED
