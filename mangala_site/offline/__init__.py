"""What a device keeps for when it has no network, and what it brings back."""
