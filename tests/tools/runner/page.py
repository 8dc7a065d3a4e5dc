"""The page's session without the page."""

from tools.runner.in_page.session import Session


class Page:
    """Each cell is the book's code, or a pair of that and the reader's. None is an added cell."""

    def __init__(self, *cells):
        self.events, self.cells = [], []
        self.restart()
        for i, cell in enumerate(cells):
            original, source = (cell, cell) if isinstance(cell, str) else cell
            self.cells.append({"id": str(i), "source": source, "original": original})

    @classmethod
    def of_hers(cls, *sources):
        return cls(*[(None, source) for source in sources])

    def restart(self):
        self.session = Session(self.events.append, {})

    def run(self, i, **options):
        """Returns what the last cell to run showed. ``ran`` then lists every cell that ran."""
        self.events.clear()
        self.failed = self.session.run(self.cells, str(i % len(self.cells)), **options)
        self.ran, shown = [], ""
        for event in self.events:
            if "begin" in event:
                self.ran, shown = [*self.ran, int(event["begin"])], ""
            elif "line" in event:
                shown = shown[: shown.rfind("\n") + 1] + event["line"]
            else:
                shown += event.get("text", event.get("error", ""))
        return shown

    def told(self, kind):
        return [event for event in self.events if kind in event]
