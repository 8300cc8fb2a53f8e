"""From text to pieces (words, numbers, URLs, emoji…), and from pieces to tokens."""
