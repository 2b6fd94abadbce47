def faces(parts):
    return []
