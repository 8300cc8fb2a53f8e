"""The benchmark's arithmetic, on files small enough to check by hand."""

from spacy_noisy.benchmark import accuracy, languages


def test_threshold_and_calibration_tables(tmp_path):
    (tmp_path / "en.norm").write_text("see\tsee\nu\tyou\n\npls\tpls\nstop\tstop\nqqqz\tquiz\n", encoding="utf-8")
    assert next(accuracy.by_threshold(tmp_path)) == (0.2, "50.0", "50.0", "50.0", "0.0")
    ((_, changes, confidence, right, error),) = accuracy.calibration(tmp_path)
    assert (changes, right) == (2, "0.500")
    assert round(float(confidence) - 0.5, 3) == float(error)


def test_word_errors_ignore_case_and_punctuation():
    assert accuracy.word_errors(["I don’t kno, घर!"], ["i don't know घर"]) == 1


def test_tokens_without_a_label_are_not_scored(tmp_path):
    (path := tmp_path / "en.langs").write_text("see\ten\nSam\t_\na_b\t_\n", encoding="utf-8")
    assert [(token.text, label) for token, label in languages.labelled_tokens("en", path)] == [("see", "en")]
