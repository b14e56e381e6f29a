"""What keeps commenters' names and words out of a corpus: pseudonyms, text-free documents and erasure."""
