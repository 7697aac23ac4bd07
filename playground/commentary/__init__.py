"""What is said about a fit: the status, the read-outs and advice."""
