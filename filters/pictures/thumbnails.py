SIDE = 320


def thumbnail(data: bytes) -> bytes | None:
    """A small JPEG for moderators, encoded afresh so that no crawled byte reaches a browser. None if unreadable."""
    import cv2

    from filters.pictures.decoding import UnreadablePicture, decode_frames, shrink

    try:
        pixels = decode_frames(data)[0]
    except UnreadablePicture:
        return None
    return cv2.imencode(".jpg", shrink(pixels, SIDE), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
