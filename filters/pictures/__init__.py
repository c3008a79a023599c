"""Stage 4: pictures. OpenCV is imported only by the modules that look at pixels."""

import os

MAX_PICTURES = 40
"""Of one page. The rest are recorded as not examined."""
MAX_BYTES = 20 * 2**20
MAX_PIXELS = 32_000_000
HASH_DIGITS = 312

# OpenCV reads these once, on import. With the first it refuses a huge picture from its header alone.
os.environ["OPENCV_IO_MAX_IMAGE_PIXELS"] = str(MAX_PIXELS)
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
