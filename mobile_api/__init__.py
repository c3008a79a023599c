"""The way in for learners: the HTTP API and the web app that uses it."""
