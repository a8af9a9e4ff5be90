retry:
  attempts: 3
