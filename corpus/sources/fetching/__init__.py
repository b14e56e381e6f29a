"""Fetches pages politely and safely, with all their comments."""
