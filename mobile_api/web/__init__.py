"""Serves the web app, whose code is in `static/app` and speaks only to the public API."""
