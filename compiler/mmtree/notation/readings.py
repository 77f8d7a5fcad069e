from .replies import readings_of as readings_of
