"""Feed the Beast, by Pandaqi."""
