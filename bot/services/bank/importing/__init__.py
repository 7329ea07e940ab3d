"""Setting bankrolls from a CSV file."""
