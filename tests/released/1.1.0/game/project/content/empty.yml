# A file may hold nothing.
