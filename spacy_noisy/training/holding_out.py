"""The 5th, 10th, ... post of a labelled file is for measuring."""

from collections.abc import Sequence

HELD_OUT = 5


def held_out[T](posts: Sequence[T]) -> list[T]:
    return list(posts[HELD_OUT - 1 :: HELD_OUT])


def not_held_out[T](posts: Sequence[T]) -> list[T]:
    return [post for number, post in enumerate(posts, 1) if number % HELD_OUT]
