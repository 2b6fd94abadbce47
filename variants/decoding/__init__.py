"""Reads uploads that could stall or crash a process, each in a child process of its own."""
