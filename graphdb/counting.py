"""A number with its noun, as people write it."""


def counted(count: int, one: str, many: str = "") -> str:
    """Such as "1 paper" or "3,000 papers". Give `many` where adding an s does not make the plural."""
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"
