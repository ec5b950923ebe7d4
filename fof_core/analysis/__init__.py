"""What an analyst asks beyond the lists: reasons, accuracy, and the shape of the network."""
