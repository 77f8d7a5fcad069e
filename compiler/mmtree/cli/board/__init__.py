"""The dialogues of `mmtree play`."""
