"""What `reading_path` needs of the live graph: its changes since training, and the steps to show."""
