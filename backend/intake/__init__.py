"""The one pipeline that takes pages in, from a crawl, a file or a learner's link."""
