"""Plumbing between our values and JSON: annotations, strict reading, schemas and saved files."""
