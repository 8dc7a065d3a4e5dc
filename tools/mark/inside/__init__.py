"""What runs in the sandbox, beside the page's session. It imports nothing else of the marker."""
