"""What `scripts/bench` and `scripts/faults` run on. Everything stays on loopback."""
