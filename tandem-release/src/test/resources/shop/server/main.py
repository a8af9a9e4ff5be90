from retries import retry

retry(print)
