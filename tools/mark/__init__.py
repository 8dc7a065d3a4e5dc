"""Marking handed-in models and notebooks: ``python -m tools.mark FOLDER_OR_ZIP``."""
