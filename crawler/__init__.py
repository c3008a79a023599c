"""The way in for pages: Scrapy, driven by the frontier in the database."""
