"""The users' corpora: their kept sentences, their counts, and what is asked of them."""
