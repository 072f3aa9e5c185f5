"""What is known about words apart from any corpus."""
