"""A scene as a matplotlib figure. Like the view, it knows no RBM mathematics."""

try:
    from .page import Still, still
    from .slide import slide
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"A still picture needs {missing.name}: pip install matplotlib. In the book's own pages, "
        "which have no matplotlib, use the figure's Save buttons.",
        name=missing.name,
    ) from missing

__all__ = ["Still", "slide", "still"]
