"""What browsers get in place of the readable sources in static/: joined, translated and small."""
