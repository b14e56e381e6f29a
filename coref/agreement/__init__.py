"""How far two or more layers agree, and where they do not. Plain statistics over documents."""
