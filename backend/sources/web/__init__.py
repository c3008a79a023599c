"""Talking to other people's servers. The crawler and a learner's link both go through here."""
