"""What users store: the saved formats, their migrations, and writing a file safely."""
