"""The diagnostic report: a zip file of versions, checks, logs and timings that holds no secret, name or picture."""
