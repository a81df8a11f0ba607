"""One module a job, from sources to findings. Workflows own the clock and the executor."""
