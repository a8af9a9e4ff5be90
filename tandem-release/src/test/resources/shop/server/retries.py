def backoff(attempt):
    """How long to wait before a retry."""
    return 2 ** attempt


def retry(call):
    return [backoff(attempt) for attempt in range(3) if not call()]
