"""Scrapy's components are listed, not subtracted from its defaults, which include consoles that run code,
`file://` links, cookies and proxies. A component that a later version turns on stays off here."""

from backend.sources.web.refusals import ConnectionFailed

SETTINGS = {
    "TWISTED_REACTOR_ENABLED": False,  # plain asyncio, which unlike a reactor can be started again
    "EXTENSIONS_BASE": {},
    "SPIDER_MIDDLEWARES_BASE": {},
    "DOWNLOAD_HANDLERS_BASE": {},
    "DOWNLOADER_MIDDLEWARES_BASE": {},
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "DOWNLOAD_HANDLERS": dict.fromkeys(("http", "https"), "crawler.handler.GuardedHandler"),
    "DOWNLOADER_MIDDLEWARES": {
        "crawler.middlewares.UrlRules": 100,
        "crawler.middlewares.RobotsTxt": 200,
        "scrapy.downloadermiddlewares.retry.RetryMiddleware": 300,
    },
    "CONCURRENT_REQUESTS": 0,  # the leases bound it
    "RETRY_TIMES": 2,
    "RETRY_EXCEPTIONS": [ConnectionFailed],
    "RETRY_GIVE_UP_LOG_LEVEL": "DEBUG",  # the visit records it
    "WARN_ON_GENERATOR_RETURN_VALUE": False,
}
