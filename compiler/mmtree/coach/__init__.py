"""Help a person at the board: give hints off the tree, and find a mistaken reply."""
