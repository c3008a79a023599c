"""What a signed-in learner keeps: bookmarks, history, words and links."""
