"""Training the neural resolver's head. `fitting` and what imports it need torch, from the `train` extra."""
