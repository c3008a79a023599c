"""What counting a request against its rate limit costs, in the data folder or, with REDIS_URL, in Redis."""

import os
import tempfile
import time

import django

REQUESTS = 50_000
CLIENTS = 1_000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"YOMIBA_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "backend.settings"}
        django.setup()
        from backend.ratelimit import spend

        started = time.process_time()
        for request in range(REQUESTS):
            spend(f"benchmark {request % CLIENTS}", "1000000/min")
        print(f"{(time.process_time() - started) / REQUESTS * 1000:.3f} ms of CPU a request")


if __name__ == "__main__":
    main()
