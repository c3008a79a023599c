"""The way in for staff: lexicon admins, moderators and operators."""
