"""The parts that authors build games from. `playbench` exports them under their public names."""
