"""Backups of every installed model, in one format for both databases."""
