"""What a learner keeps: bookmarks, history, words and links."""
