"""The source behind a crawl from the command line."""

from backend.jobs.locks import exclusive
from backend.sources.addresses import clean_url, site_of
from backend.sources.licences import apply_licence
from backend.sources.models import Schedule, Source


def source_for(urls: list[str], *, allow_private: bool, **choices: object) -> Source:
    """The source that starts at these addresses, made if there is none. A choice of None leaves its setting alone.

    Raises `ValidationError`.
    """
    urls = [url.strip().replace(" ", "%20") for url in urls]
    Source(name="-", start_urls="\n".join(urls)).clean_fields()
    starts = sorted(set(map(clean_url, urls)))
    with exclusive("sources"):  # two commands started together must arrive at one frontier
        known = (
            source
            for source in Source.objects.all()
            if sorted(set(map(clean_url, source.start_urls.split()))) == starts
        )
        source = next(known, None) or Source(
            name=", ".join(dict.fromkeys(map(site_of, starts)))[:200],
            start_urls="\n".join(dict.fromkeys(map(clean_url, urls))),
            schedule=Schedule.MANUAL,
            full_text=True,
        )
        source.allow_private = allow_private
        for name, choice in choices.items():
            if choice is not None:
                setattr(source, name, choice)
        source.full_clean()
        source.save()
    if choices.get("full_text") is not None:
        apply_licence(source)
    return source
