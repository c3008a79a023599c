"""What to crawl, the frontier, the link graph, and guarded downloads."""
