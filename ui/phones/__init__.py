"""Phones as private screens."""
