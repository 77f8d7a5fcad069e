"""The web page's sources. `formats.html` joins them into one document, for a file and for the service alike."""
