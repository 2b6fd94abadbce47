"""Theme Parque, by Pandaqi."""
