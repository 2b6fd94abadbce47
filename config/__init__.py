"""Settings from the environment, and the entry points of the web and worker processes."""
